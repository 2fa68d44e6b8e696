marionette_module(jobs
    COLD_SOURCES binding_job.cpp
    PUBLIC marionette::ik Threads::Threads)
