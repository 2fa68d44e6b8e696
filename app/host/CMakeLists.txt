marionette_module(host
    SOURCES
        captures.cpp
        frame_loop.cpp
        trace.cpp
        viewer.cpp
        visuals.cpp
    PUBLIC marionette::sandbox marionette::video marionette::window marionette::xr
    PRIVATE marionette::formats fmt::fmt)
