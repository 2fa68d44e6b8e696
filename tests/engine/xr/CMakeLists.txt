marionette_test(xr
    SOURCES
        validation_test.cpp
    LIBRARIES marionette::xr)
add_dependencies(xr_tests marionette_simulator)
