add_subdirectory(core)
add_subdirectory(formats)
add_subdirectory(gpu)
add_subdirectory(simulator)
