marionette_test(draw SOURCES mirror_layout_test.cpp LIBRARIES marionette::draw)
