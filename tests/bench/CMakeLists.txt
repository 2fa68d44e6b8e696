# Built with the tests, but run only by scripts/bench-solvers.
pkg_check_modules(kdl REQUIRED IMPORTED_TARGET orocos-kdl)
add_executable(solver_bench chains.cpp limbs.cpp main.cpp race_posix.cpp robots.cpp worst_cases.cpp
               ../ik/allocation_count.cpp)
marionette_target_defaults(solver_bench PCH engine)
target_link_libraries(solver_bench PRIVATE marionette::ik marionette::formats fmt::fmt PkgConfig::kdl Eigen3::Eigen)

# Likewise, by scripts/bench-figure.
add_executable(figure_bench avatar.cpp body.cpp figure_main.cpp race_posix.cpp skinning.cpp ../ik/allocation_count.cpp)
marionette_target_defaults(figure_bench PCH engine)
target_link_libraries(figure_bench PRIVATE marionette::figure marionette::ik fmt::fmt)

# Likewise, by scripts/bench-duel.
add_executable(duel_bench duel_main.cpp)
marionette_target_defaults(duel_bench PCH engine)
target_link_libraries(duel_bench PRIVATE duel_strikes fmt::fmt)

# Likewise, by scripts/bench-editor.
add_executable(editor_bench editor_main.cpp)
marionette_target_defaults(editor_bench PCH engine)
target_link_libraries(editor_bench PRIVATE marionette::document fmt::fmt)

# Likewise, by scripts/bench-puppet.
add_executable(puppet_bench puppet_main.cpp race_posix.cpp ../ik/allocation_count.cpp)
marionette_target_defaults(puppet_bench PCH engine)
target_link_libraries(puppet_bench PRIVATE marionette::sandbox fmt::fmt)

# Likewise, by scripts/bench-control.
add_executable(control_bench control_main.cpp)
marionette_target_defaults(control_bench PCH engine)
target_link_libraries(control_bench PRIVATE robot_trials fmt::fmt)

# Likewise, by scripts/bench-python.
add_executable(batch_bench batch_main.cpp race_posix.cpp)
marionette_target_defaults(batch_bench PCH engine)
target_link_libraries(batch_bench PRIVATE marionette::formats fmt::fmt)
add_dependencies(batch_bench marionette_python)
