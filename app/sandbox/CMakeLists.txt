add_subdirectory(figure)

marionette_module(sandbox
    SOURCES *.cpp desktop/*.cpp rig/*.cpp scenes/*/*.cpp shell/*.cpp user/*.cpp
    COLD_SOURCES command_table.cpp scenes/*/controls.cpp scenes/*/trace.cpp shell/scene_*.cpp shell/shell.cpp
        shell/version_1_panel.cpp shell/file_browser.cpp user/outfit.cpp user/recent.cpp
    PUBLIC marionette::audio marionette::figure marionette::game marionette::jobs marionette::timing
    PRIVATE marionette::ui)
