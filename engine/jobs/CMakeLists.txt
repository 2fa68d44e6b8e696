marionette_module(jobs
    COLD_SOURCES *.cpp
    PUBLIC marionette::ik marionette::platform Threads::Threads)
