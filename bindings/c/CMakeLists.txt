# libmarionette. It reads no files, so it needs only the C++ runtime.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(marionette_c SHARED ${sources})
add_library(marionette::c ALIAS marionette_c)
marionette_target_defaults(marionette_c PCH ik)
target_compile_definitions(marionette_c PRIVATE MARIONETTE_BUILDING MARIONETTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(marionette_c PRIVATE marionette::common)
set_target_properties(marionette_c PROPERTIES OUTPUT_NAME marionette LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
marionette_finish_c_library(marionette_c ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
