marionette_module(video
    COLD_SOURCES *.cpp
    PUBLIC marionette::draw marionette::platform
    PRIVATE fmt::fmt)
