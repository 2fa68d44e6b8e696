marionette_test(c SOURCES c_test.cpp LIBRARIES marionette::c Threads::Threads)
