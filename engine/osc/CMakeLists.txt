marionette_module(osc
    SOURCES *.cpp
    PUBLIC marionette::jobs
    PRIVATE fmt::fmt)
