add_executable(marionette
    bench.cpp
    bench_allocations_posix.cpp
    bench_report.cpp
    bench_take.cpp
    body.cpp
    convert.cpp
    doctor.cpp
    edit.cpp
    info.cpp
    main.cpp
    model_file.cpp
    pose.cpp
    progress_line.cpp
    reference.cpp
    reference/completion.cpp
    reference/man_page.cpp
    render.cpp
    rig.cpp
    run.cpp
    sandbox_setup.cpp
    simulate.cpp
    solve.cpp)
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
