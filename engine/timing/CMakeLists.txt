marionette_module(timing
    SOURCES *.cpp
    PUBLIC marionette::platform)
