add_subdirectory(figure)

marionette_test(sandbox
    SOURCES
        banner_test.cpp
        crowd_scene_test.cpp
        duel_art_test.cpp
        limbs_test.cpp
        panel_test.cpp
        puppet_test.cpp
        sandbox_test.cpp
        scene_changer_test.cpp
        shell_test.cpp
        simulated_user_test.cpp
        slow_file_posix_test.cpp
        tracked_device_test.cpp
        wearing_test.cpp
    LIBRARIES marionette::sandbox marionette::ui)
