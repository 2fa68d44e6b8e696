marionette_test(simulator
    SOURCES
        client.cpp
        control_channel_test.cpp
        dpad_test.cpp
        engine_needs_test.cpp
        extensions_test.cpp
        faults_test.cpp
        input_test.cpp
        layers_test.cpp
        opengl_client.cpp
        opengl_test.cpp
        playback_test.cpp
        rules_test.cpp
        swapchain_test.cpp
        version_test.cpp
    LIBRARIES marionette::formats OpenXR::openxr_loader volk PkgConfig::epoxy PkgConfig::marionette_readers Threads::Threads)
add_dependencies(simulator_tests marionette_simulator)
target_compile_definitions(simulator_tests PRIVATE SIMULATOR_MANIFEST="${MARIONETTE_LIBRARY_DIR}/openxr_marionette.json")
