add_subdirectory(sandbox)
add_subdirectory(editor)
add_subdirectory(host)
add_subdirectory(cli)
