cmake_minimum_required(VERSION 3.25)
project(Marionette VERSION 0.1.0 DESCRIPTION "A VR inverse-kinematics sandbox" LANGUAGES C CXX)

option(MARIONETTE_TESTS "Build the tests and benchmarks" OFF)
option(MARIONETTE_FUZZ "Build the fuzzers, with clang and sanitizers" OFF)
option(MARIONETTE_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Module.cmake)

add_subdirectory(assets)
add_subdirectory(ik)
add_subdirectory(engine)
add_subdirectory(app)

if(MARIONETTE_FUZZ)
    add_subdirectory(tests/fuzz)
endif()

if(MARIONETTE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
