marionette_test(ik
    SOURCES
        skin/mesh_test.cpp
    LIBRARIES marionette::ik)
