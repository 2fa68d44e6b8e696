marionette_module(host
    SOURCES
        frame_loop.cpp
        trace.cpp
        visuals.cpp
    PUBLIC marionette::sandbox marionette::window marionette::xr
    PRIVATE marionette::formats fmt::fmt)
