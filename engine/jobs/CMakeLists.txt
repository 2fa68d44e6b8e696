marionette_module(jobs
    COLD_SOURCES *.cpp
    PUBLIC marionette::ik Threads::Threads)
