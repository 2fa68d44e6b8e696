marionette_module(platform
    COLD_SOURCES
        child_process_posix.cpp
        deep_stack_posix.cpp
        file_lock_posix.cpp
        log.cpp
        output_file.cpp
        platform_posix.cpp
        shared_library_posix.cpp
        text_decoder_posix.cpp
    PUBLIC marionette::ik
    PRIVATE fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
