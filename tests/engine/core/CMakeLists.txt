marionette_test(core
    SOURCES
        control_channel_test.cpp
    LIBRARIES marionette::core)
