marionette_module(host
    SOURCES *.cpp
    PUBLIC marionette::osc marionette::sandbox marionette::video marionette::window marionette::xr
    PRIVATE marionette::formats fmt::fmt)
