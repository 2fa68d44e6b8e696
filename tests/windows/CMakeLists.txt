# Programs that the tests in this folder run under Wine.
add_custom_target(wine_helpers)
foreach(name IN ITEMS explorer_windows ffmpeg_stand_in sound_cut_short sound_on_the_right)
    add_executable(${name} ${name}.cpp)
    marionette_target_defaults(${name} PCH tests)
    marionette_finish_test(${name})
    target_link_libraries(${name} PRIVATE marionette::audio)
    add_dependencies(wine_helpers ${name})
endforeach()

# It stands for somebody else's program, so it has no manifest that makes its code page UTF-8.
add_executable(frame_loops ../end_to_end/frame_loops.cpp)
marionette_target_defaults(frame_loops)
target_link_libraries(frame_loops PRIVATE OpenXR::openxr_loader Threads::Threads)
add_dependencies(wine_helpers frame_loops)
