marionette_module(timing
    SOURCES frame_meter.cpp
    PUBLIC marionette::platform)
