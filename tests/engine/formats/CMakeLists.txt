marionette_test(formats
    SOURCES
        obj_test.cpp
        take_test.cpp
        text_file_test.cpp
    LIBRARIES marionette::formats)
target_compile_definitions(formats_tests PRIVATE FORMATS_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
