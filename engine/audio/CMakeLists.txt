marionette_module(audio
    SOURCES *.cpp
    PUBLIC marionette::jobs marionette::sound)
