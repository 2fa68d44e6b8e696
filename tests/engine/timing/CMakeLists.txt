marionette_test(timing SOURCES frame_meter_test.cpp LIBRARIES marionette::timing)
