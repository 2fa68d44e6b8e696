marionette_module(audio
    SOURCES
        speaker.cpp
        synthesis.cpp
    PUBLIC marionette::platform
    PRIVATE PkgConfig::openal)
