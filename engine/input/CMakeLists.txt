marionette_module(input
    SOURCES *.cpp
    PUBLIC marionette::ik)
