marionette_module(draw
    SOURCES *.cpp
    PUBLIC marionette::ik)
