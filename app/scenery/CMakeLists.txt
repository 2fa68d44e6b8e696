marionette_module(scenery
    SOURCES *.cpp
    PUBLIC marionette::formats)
