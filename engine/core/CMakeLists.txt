marionette_module(core
    SOURCES
        bare_hand.cpp
        camera.cpp
        child_process_posix.cpp
        control_channel_posix.cpp
        file_lock_posix.cpp
        frame_channel_posix.cpp
        frame_meter.cpp
        log.cpp
        mesh_library.cpp
        mirror_layout.cpp
        output_file.cpp
        platform_posix.cpp
        rig_state.cpp
        simulator_setup.cpp
        validation.cpp
        video_file.cpp
    PUBLIC marionette::ik
    PRIVATE fmt::fmt)
