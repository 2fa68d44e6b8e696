marionette_module(gpu
    SOURCES *.cpp
    PUBLIC marionette::draw marionette::timing volk
    PRIVATE fmt::fmt)
