marionette_module(video
    COLD_SOURCES video_file.cpp
    PUBLIC marionette::draw marionette::platform
    PRIVATE fmt::fmt)
