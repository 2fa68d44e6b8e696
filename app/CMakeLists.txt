add_subdirectory(sandbox)
add_subdirectory(host)
add_subdirectory(cli)
