marionette_module(core
    SOURCES
        camera.cpp
        control_channel_posix.cpp
        log.cpp
        mirror_layout.cpp
        output_file.cpp
        platform_posix.cpp
        rig_state.cpp
        validation.cpp
    PUBLIC marionette::ik
    PRIVATE fmt::fmt)
