marionette_module(platform
    COLD_SOURCES *.cpp channels/*.cpp
    PUBLIC marionette::ik
    PRIVATE fmt::fmt Threads::Threads ${MARIONETTE_SYSTEM_LIBRARIES})
if(MARIONETTE_PROGRAM)
    marionette_module(sound
        SOURCES sound/*.cpp
        PUBLIC marionette::platform
        PRIVATE ${MARIONETTE_SOUND_LIBRARIES})
endif()
