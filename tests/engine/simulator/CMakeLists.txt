marionette_platform_sources(sources *.cpp)
marionette_test(simulator
    SOURCES ${sources}
    LIBRARIES marionette::formats OpenXR::openxr_loader volk PkgConfig::epoxy PkgConfig::marionette_readers Threads::Threads
              "$<$<PLATFORM_ID:Windows>:d3d11;d3d12;dxgi;gdi32;opengl32>")
add_dependencies(simulator_tests marionette_simulator)
target_compile_definitions(simulator_tests PRIVATE SIMULATOR_MANIFEST="${MARIONETTE_LIBRARY_DIR}/openxr_marionette.json")
