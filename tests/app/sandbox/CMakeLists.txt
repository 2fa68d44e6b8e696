add_subdirectory(figure)

marionette_test(sandbox
    SOURCES
        compare_scene_test.cpp
        crowd_scene_test.cpp
        limbs_test.cpp
        sandbox_test.cpp
    LIBRARIES marionette::sandbox)
