add_subdirectory(figure)

marionette_test(sandbox
    SOURCES
        limbs_test.cpp
        sandbox_test.cpp
    LIBRARIES marionette::sandbox)
