marionette_module(protocol
    SOURCES control_channel_posix.cpp frame_channel_posix.cpp simulator_setup.cpp
    PUBLIC marionette::draw marionette::input marionette::platform
    PRIVATE fmt::fmt)
