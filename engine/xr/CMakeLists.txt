marionette_module(xr
    SOURCES *.cpp
    PUBLIC marionette::gpu marionette::protocol OpenXR::openxr_loader
    PRIVATE fmt::fmt)
