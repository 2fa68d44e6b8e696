add_subdirectory(sandbox/figure)
add_subdirectory(cli)
