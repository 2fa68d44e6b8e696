marionette_module(audio
    SOURCES
        speaker.cpp
        synthesis.cpp
    PUBLIC marionette::core
    PRIVATE PkgConfig::openal)
