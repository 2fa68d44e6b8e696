# In place of cmake/Dependencies.cmake, for the clang-cl preset: vcpkg's libraries, under the names that Debian's have.
enable_language(C)
foreach(package IN ITEMS assimp cereal CLI11 console_bridge draco Eigen3 fmt glfw3 glm imgui meshoptimizer nlohmann_json
                         OpenXR pugixml tinyobjloader urdfdom volk WebP)
    find_package(${package} CONFIG REQUIRED)
endforeach()
find_package(Stb REQUIRED)
find_package(Threads REQUIRED)
find_program(GLSLC glslc PATH_SUFFIXES tools/shaderc REQUIRED)
find_library(EPOXY_LIBRARY epoxy REQUIRED)

# stand_in(NAME library...)
function(stand_in name)
    add_library(${name} INTERFACE IMPORTED)
    target_link_libraries(${name} INTERFACE ${ARGN})
endfunction()

# vcpkg gives these as headers alone.
file(CONFIGURE OUTPUT header_libraries.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
]])
add_library(header_libraries STATIC ${CMAKE_CURRENT_BINARY_DIR}/header_libraries.cpp)
target_include_directories(header_libraries SYSTEM PUBLIC ${Stb_INCLUDE_DIR})

stand_in(PkgConfig::marionette_readers header_libraries tinyobjloader::tinyobjloader pugixml::pugixml
         urdfdom::urdfdom_model console_bridge::console_bridge glu32 draco::draco WebP::webp)
stand_in(PkgConfig::imgui imgui::imgui)
stand_in(PkgConfig::epoxy ${EPOXY_LIBRARY} opengl32)
stand_in(volk volk::volk)
target_compile_definitions(volk INTERFACE VK_NO_PROTOTYPES)
set(MARIONETTE_ASSIMP_DLL $<TARGET_FILE:assimp::assimp>)
set(MARIONETTE_FONT $ENV{WINDIR}/Fonts/segoeui.ttf CACHE FILEPATH "The TrueType font that is built into the panel")
