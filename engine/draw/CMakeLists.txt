marionette_module(draw
    SOURCES camera.cpp mesh_library.cpp mirror_layout.cpp
    PUBLIC marionette::ik)
