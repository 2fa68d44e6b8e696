# build/python holds the packages as they are installed. The .dist-info folder is how pytest finds the fixture.
function(copy_package name)
    file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.py ${name}/*.pyi ${name}/py.typed)
    foreach(module IN LISTS modules)
        configure_file(${module} ${MARIONETTE_PYTHON_DIR}/${module} COPYONLY)
    endforeach()
endfunction()

copy_package(marionette_sim)
file(CONFIGURE OUTPUT ${MARIONETTE_PYTHON_DIR}/marionette_sim.dist-info/METADATA CONTENT [[
Metadata-Version: 2.1
Name: marionette-sim
Version: @PROJECT_VERSION@
Summary: Drive an OpenXR program on Marionette's simulator, frame by frame
]])
file(CONFIGURE OUTPUT ${MARIONETTE_PYTHON_DIR}/marionette_sim.dist-info/entry_points.txt CONTENT [[
[pytest11]
marionette_sim.pytest_plugin = marionette_sim.pytest_plugin
]])

if(CMAKE_CROSSCOMPILING AND NOT MARIONETTE_PYTHON_MODULE)
    return() # This machine's Python is not the one that would load the module.
endif()

# pip names its own Python. Otherwise it is the system's, which the packaged NumPy is for.
if(NOT SKBUILD)
    find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
endif()
if(MARIONETTE_PYTHON_MODULE)
    set(need REQUIRED)
else()
    set(need QUIET)
endif()
find_package(Python 3.10 ${need} COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
    find_package(pybind11 ${need} CONFIG)
endif()
if(NOT pybind11_FOUND)
    message(STATUS "The Python module is left out, as pybind11 or Python's headers were not found")
    return()
endif()

copy_package(marionette)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(marionette_python MODULE WITH_SOABI ${sources})
marionette_target_defaults(marionette_python)
target_precompile_headers(marionette_python PRIVATE native/arrays.hpp <fmt/format.h>)
target_compile_definitions(marionette_python PRIVATE MARIONETTE_VERSION="${PROJECT_VERSION}")
target_compile_options(marionette_python PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(marionette_python PRIVATE marionette::common marionette::formats pybind11::headers fmt::fmt
                                                Threads::Threads)
set_target_properties(marionette_python PROPERTIES OUTPUT_NAME _native
                      LIBRARY_OUTPUT_DIRECTORY ${MARIONETTE_PYTHON_DIR}/marionette)
if(SKBUILD)
    install(TARGETS marionette_python DESTINATION marionette)
else()
    install(TARGETS marionette_python DESTINATION lib/python3/dist-packages/marionette)
endif()
