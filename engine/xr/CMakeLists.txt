marionette_module(xr
    SOURCES
        controllers.cpp
        graphics.cpp
        hands.cpp
        openxr.cpp
        runtime.cpp
        session.cpp
        swapchain.cpp
        tracking.cpp
        validation_log.cpp
    PUBLIC marionette::gpu marionette::protocol OpenXR::openxr_loader
    PRIVATE fmt::fmt)
