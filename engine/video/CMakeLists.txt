marionette_module(video
    SOURCES video_file.cpp
    PUBLIC marionette::draw marionette::platform
    PRIVATE fmt::fmt)
