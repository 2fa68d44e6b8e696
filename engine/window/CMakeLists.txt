marionette_module(window
    SOURCES
        mirror.cpp
        presenter.cpp
        window.cpp
        window_link.cpp
    PUBLIC marionette::input marionette::render Threads::Threads
    PRIVATE glfw fmt::fmt)
target_compile_definitions(marionette_window PRIVATE GLFW_INCLUDE_NONE)
marionette_embed_shaders(marionette_window overlay.frag overlay.vert)
