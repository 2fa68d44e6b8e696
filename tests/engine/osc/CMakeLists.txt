marionette_test(osc SOURCES packet_test.cpp LIBRARIES marionette::osc)
