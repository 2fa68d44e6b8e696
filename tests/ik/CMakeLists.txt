marionette_test(ik
    SOURCES
        skin/mesh_test.cpp
        skin/skinning_test.cpp
    LIBRARIES marionette::ik)
