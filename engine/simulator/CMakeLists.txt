file(GLOB sources CONFIGURE_DEPENDS *.cpp graphics/*.cpp)
add_library(marionette_simulator MODULE ${sources})
marionette_target_defaults(marionette_simulator PCH engine)
target_link_libraries(marionette_simulator PRIVATE marionette::formats fmt::fmt volk PkgConfig::epoxy Threads::Threads)
# The loader's headers only: the loader calls us.
target_include_directories(marionette_simulator SYSTEM PRIVATE
    $<TARGET_PROPERTY:OpenXR::openxr_loader,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(marionette_simulator PRIVATE
    SIMULATOR_VERSION=${PROJECT_VERSION_MAJOR},${PROJECT_VERSION_MINOR},${PROJECT_VERSION_PATCH})

add_subdirectory(${PROJECT_SOURCE_DIR}/engine/platform/simulator platform)

set_target_properties(marionette_simulator PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${MARIONETTE_LIBRARY_DIR})
file(GENERATE OUTPUT ${MARIONETTE_LIBRARY_DIR}/openxr_marionette.json INPUT ${CMAKE_CURRENT_SOURCE_DIR}/manifest.json.in)
