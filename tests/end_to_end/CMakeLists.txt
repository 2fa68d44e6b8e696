# These drive the built program from outside. CTest lists a file as skipped when any test in it was.
file(GLOB test_files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS test_files)
    cmake_path(GET file STEM name)
    add_test(NAME "end to end: ${name}" COMMAND ${MARIONETTE_PYTHON} -B -m pytest -q ${file})
    set_tests_properties("end to end: ${name}" PROPERTIES
        ENVIRONMENT MARIONETTE_BUILD=${PROJECT_BINARY_DIR}
        SKIP_RETURN_CODE 77
        TIMEOUT 1200)
endforeach()

# A Vulkan layer for the soak. It stays loaded, so that it counts over all of a run's instances.
add_library(object_counter MODULE object_counter.cpp)
marionette_target_defaults(object_counter)
target_link_libraries(object_counter PRIVATE volk)
target_link_options(object_counter PRIVATE LINKER:-z,nodelete)
configure_file(object_counter.json object_counter.json COPYONLY)

add_executable(frame_loops frame_loops.cpp)
marionette_target_defaults(frame_loops)
target_link_libraries(frame_loops PRIVATE OpenXR::openxr_loader Threads::Threads)

add_library(stalled_calls MODULE stalled_calls.cpp)
marionette_target_defaults(stalled_calls)
target_link_libraries(stalled_calls PRIVATE ${CMAKE_DL_LIBS})
