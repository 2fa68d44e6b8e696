marionette_test(render SOURCES renderer_test.cpp skinner_test.cpp LIBRARIES marionette::render PkgConfig::imgui)
