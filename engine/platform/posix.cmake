# How the build differs on Linux. windows.cmake sets and defines the same things.
set(MARIONETTE_OTHER_PLATFORM windows)
set(MARIONETTE_DATA_DIR ${PROJECT_BINARY_DIR}/share/marionette)
set(MARIONETTE_SYSTEM_LIBRARIES ${CMAKE_DL_LIBS})
set(MARIONETTE_SOUND_LIBRARIES PkgConfig::openal)
set(MARIONETTE_ASSIMP_FILE [[libassimp.so.@assimp_major@]])
set(MARIONETTE_PACKAGING Linux.cmake)

# Finds what the program needs here alone.
macro(marionette_find_platform_packages)
    pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
endmacro()

# What marionette::formats needs beside itself when it runs.
function(marionette_finish_formats)
endfunction()

function(marionette_finish_c_library target exports)
    # Hidden visibility alone would still export the standard library's templates.
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined)
    # The interface only ever grows, so its SOVERSION stays 1.
    set_target_properties(${target} PROPERTIES SOVERSION 1 LINK_DEPENDS ${exports})
endfunction()

function(marionette_finish_program target)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program/allocations_posix.cpp)
    target_link_options(${target} PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc) # To count allocations.
    file(MAKE_DIRECTORY ${MARIONETTE_REFERENCE_DIR})
    foreach(kind IN ITEMS man bash zsh fish)
        add_custom_command(TARGET ${target} POST_BUILD
            COMMAND ${target} reference ${kind} > ${MARIONETTE_REFERENCE_DIR}/${kind} VERBATIM)
    endforeach()
endfunction()

function(marionette_finish_test target)
endfunction()
