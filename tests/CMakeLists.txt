find_package(Catch2 REQUIRED)
include(Catch)
# The system's Python first: that is where the packaged pytest and NumPy are.
find_program(MARIONETTE_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(test_main STATIC support/main.cpp)
marionette_target_defaults(test_main)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_options(test_main PRIVATE -O0)
# Assertion macros are slow to optimise, and gain nothing by it.
marionette_pch(tests HEADERS ${engine_headers} [["tests/support/catch.hpp"]]
               LIBRARIES Catch2::Catch2 $<TARGET_NAME_IF_EXISTS:fmt::fmt> OPTIONS -O1)

set(test_timeout_s 300)
if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(test_timeout_s 1800) # Emulated floating point is a hundred times slower, or more.
endif()

add_custom_target(unit_tests)

# marionette_test(NAME SOURCES file... LIBRARIES library...) makes NAME_tests, and a CTest test of each case.
function(marionette_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    marionette_drop_other_platform(arg_SOURCES)
    add_executable(${name}_tests ${arg_SOURCES})
    marionette_target_defaults(${name}_tests PCH tests)
    target_link_libraries(${name}_tests PRIVATE test_main ${arg_LIBRARIES})
    marionette_finish_test(${name}_tests)
    add_dependencies(unit_tests ${name}_tests)
    # Listing the cases runs the program. scripts/check-windows runs a cross-built one itself.
    if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
        catch_discover_tests(${name}_tests TEST_PREFIX "${name}: " PROPERTIES TIMEOUT ${test_timeout_s})
    endif()
endfunction()

add_subdirectory(ik)
if(NOT MARIONETTE_PROGRAM)
    return()
endif()
add_subdirectory(engine)
add_subdirectory(app/editor)
add_subdirectory(app/game)
add_subdirectory(app/sandbox)
add_subdirectory(bindings)
if(WIN32)
    add_subdirectory(windows)
    return() # The rest needs Linux, or libraries that are not built for Windows.
endif()
add_subdirectory(robots)
add_subdirectory(end_to_end)
add_subdirectory(bench)

# Only scripts/fuzz links the fuzzers. Compiled here, they stay in step with the code and are linted.
add_library(fuzzer_objects OBJECT fuzz/model_fuzzer.cpp fuzz/take_fuzzer.cpp fuzz/targets_fuzzer.cpp)
marionette_target_defaults(fuzzer_objects PCH cold)
target_compile_definitions(fuzzer_objects PRIVATE FUZZED_EXTENSION=".bvh")
target_link_libraries(fuzzer_objects PRIVATE marionette::formats)
add_subdirectory(pictures)
