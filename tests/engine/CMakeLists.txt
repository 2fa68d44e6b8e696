add_subdirectory(core)
add_subdirectory(formats)
add_subdirectory(simulator)
add_subdirectory(render)
