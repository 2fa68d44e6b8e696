# build/python holds the packages as they are installed. The .dist-info folder is how pytest finds the fixture.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} marionette_sim/*.py marionette_sim/py.typed)
foreach(module IN LISTS modules)
    configure_file(${module} ${MARIONETTE_PYTHON_DIR}/${module} COPYONLY)
endforeach()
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
