add_subdirectory(document)

marionette_module(editor
    COLD_SOURCES *.cpp panels/*.cpp view/*.cpp
    PUBLIC marionette::document marionette::jobs marionette::scenery marionette::ui marionette::video marionette::window)
