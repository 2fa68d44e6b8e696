marionette_module(jobs
    SOURCES binding_job.cpp
    PUBLIC marionette::ik Threads::Threads)
