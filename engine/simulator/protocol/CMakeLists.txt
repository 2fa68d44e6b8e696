marionette_module(protocol
    SOURCES *.cpp
    PUBLIC marionette::draw marionette::input marionette::platform
    PRIVATE fmt::fmt)
