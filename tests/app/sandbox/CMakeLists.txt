add_subdirectory(figure)

marionette_test(sandbox
    SOURCES
        crowd_scene_test.cpp
        limbs_test.cpp
        sandbox_test.cpp
        shell_test.cpp
        tracked_device_test.cpp
    LIBRARIES marionette::sandbox)
