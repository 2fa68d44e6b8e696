marionette_test(figure
    SOURCES
        ../../../ik/allocation_count.cpp
        avatar_test.cpp
        figure_test.cpp
    LIBRARIES marionette::figure)
target_compile_definitions(figure_tests PRIVATE ASSETS_DIR="${MARIONETTE_DATA_DIR}/assets")
