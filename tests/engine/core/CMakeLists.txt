marionette_test(core
    SOURCES
        control_channel_test.cpp
        frame_meter_test.cpp
        mirror_layout_test.cpp
    LIBRARIES marionette::core)
