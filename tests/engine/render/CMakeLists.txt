marionette_test(render
    SOURCES gpu_library_test.cpp renderer_test.cpp skinner_test.cpp
    LIBRARIES marionette::render PkgConfig::imgui)
