marionette_module(document
    SOURCES *.cpp
    PUBLIC marionette::formats Threads::Threads
    PRIVATE fmt::fmt)
