marionette_module(platform
    COLD_SOURCES *.cpp
    PUBLIC marionette::ik
    PRIVATE fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
