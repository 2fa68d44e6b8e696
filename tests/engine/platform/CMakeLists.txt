marionette_test(platform
    SOURCES channels_test.cpp child_process_test.cpp files_test.cpp files_windows_test.cpp text_decoder_test.cpp
    LIBRARIES marionette::platform)

add_executable(test_child child.cpp)
marionette_target_defaults(test_child PCH tests)
marionette_finish_test(test_child)
target_link_libraries(test_child PRIVATE marionette::platform)
add_dependencies(platform_tests test_child)
