marionette_module(audio
    SOURCES *.cpp
    PUBLIC marionette::platform
    PRIVATE PkgConfig::openal)
