file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(marionette ${sources})
marionette_target_defaults(marionette PCH cold)
target_compile_definitions(marionette PRIVATE MARIONETTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(marionette PRIVATE marionette::editor marionette::formats marionette::host CLI11::CLI11 fmt::fmt)
target_link_options(marionette PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc) # To count allocations.
add_dependencies(marionette marionette_simulator)

file(MAKE_DIRECTORY ${MARIONETTE_REFERENCE_DIR})
foreach(kind IN ITEMS man bash zsh fish)
    add_custom_command(TARGET marionette POST_BUILD
        COMMAND marionette reference ${kind} > ${MARIONETTE_REFERENCE_DIR}/${kind} VERBATIM)
endforeach()
