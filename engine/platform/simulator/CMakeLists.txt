marionette_platform_sources(sources *.cpp)
target_sources(marionette_simulator PRIVATE ${sources})

# The simulator's library exports one function. It stays loaded, so that a take goes on when a lost instance is made
# again. On Windows, entry_windows.cpp sees to both.
if(WIN32)
    target_link_libraries(marionette_simulator PRIVATE opengl32)
    set_target_properties(marionette_simulator PROPERTIES PREFIX "")
else()
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(marionette_simulator PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined
                                                     LINKER:-z,nodelete)
    set_target_properties(marionette_simulator PROPERTIES LINK_DEPENDS ${exports})
endif()
