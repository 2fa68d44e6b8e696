marionette_test(ik
    SOURCES
        body/body_test.cpp
        skin/mesh_test.cpp
        skin/skinning_test.cpp
    LIBRARIES marionette::ik)
