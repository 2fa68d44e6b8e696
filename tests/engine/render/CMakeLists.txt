marionette_test(render
    SOURCES gpu_library_test.cpp material_test.cpp renderer_test.cpp skinner_test.cpp
    LIBRARIES marionette::render marionette::scenery nlohmann_json::nlohmann_json PkgConfig::imgui)
target_compile_definitions(render_tests PRIVATE ASSETS_DIR="${PROJECT_SOURCE_DIR}/assets")
