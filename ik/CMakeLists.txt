marionette_module(ik
    SOURCES
        skin/mesh.cpp
    PUBLIC glm::glm)
