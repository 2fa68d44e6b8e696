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
