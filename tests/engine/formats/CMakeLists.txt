marionette_test(formats
    SOURCES
        document_test.cpp
        link_parts_test.cpp
        obj_test.cpp
        polygon_test.cpp
        take_test.cpp
        text_file_test.cpp
        text_pipe_posix_test.cpp
        urdf_test.cpp
    LIBRARIES marionette::formats)
target_compile_definitions(formats_tests PRIVATE FORMATS_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
                                                 ASSETS_DIR="${PROJECT_SOURCE_DIR}/assets")
