# Whole robots under the controller, for the tests and for scripts/bench-control. FCL judges collisions.
find_library(MARIONETTE_FCL fcl REQUIRED)
find_library(MARIONETTE_CCD ccd REQUIRED)
add_library(robot_trials STATIC hands.cpp mesh_judge.cpp trial.cpp ../bench/race_posix.cpp ../ik/allocation_count.cpp)
marionette_target_defaults(robot_trials PCH cold)
target_link_libraries(robot_trials PUBLIC marionette::formats marionette::ik
                                   PRIVATE Eigen3::Eigen ${MARIONETTE_FCL} ${MARIONETTE_CCD})
target_compile_definitions(robot_trials PUBLIC MARIONETTE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

marionette_test(robots SOURCES steering_test.cpp LIBRARIES robot_trials)
