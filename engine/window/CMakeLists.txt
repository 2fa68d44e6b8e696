marionette_module(window
    SOURCES *.cpp
    PUBLIC marionette::input marionette::render Threads::Threads
    PRIVATE glfw fmt::fmt)
target_compile_definitions(marionette_window PRIVATE GLFW_INCLUDE_NONE)
marionette_embed_shaders(marionette_window overlay.frag overlay.vert)
