marionette_module(core
    SOURCES
        control_channel_posix.cpp
        log.cpp
        platform_posix.cpp
        rig_state.cpp
    PUBLIC marionette::ik
    PRIVATE fmt::fmt)
