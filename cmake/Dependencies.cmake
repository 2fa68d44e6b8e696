# Everything comes from the system's packages; scripts/lib/packages.sh names them for Debian. For Windows,
# scripts/lib/windows.sh cross-builds them under the same names.

# marionette::ik. A project that fetches ours may bring its own copies.
if(NOT TARGET glm::glm)
    find_package(glm REQUIRED)
endif()
if(NOT TARGET Eigen3::Eigen)
    find_package(Eigen3 REQUIRED NO_MODULE)
endif()
if(NOT MARIONETTE_FORMATS)
    return()
endif()

# marionette::formats. packaging/marionette-config.cmake.in finds those that it links again, for its users.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/Readers.cmake)
marionette_find_readers(REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(cereal REQUIRED)
pkg_check_modules(assimp REQUIRED assimp)
string(REGEX MATCH "^[0-9]+" assimp_major ${assimp_VERSION})
if(NOT MARIONETTE_PROGRAM)
    return()
endif()

# The program.
enable_language(C)
find_package(CLI11 REQUIRED)
find_package(OpenXR REQUIRED)
find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
marionette_find_platform_packages()
find_program(GLSLC glslc REQUIRED)

# Debian 12 ships volk as a source file with no library.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
find_path(VOLK_SOURCE_DIR volk.c PATHS /usr/include /usr/local/include REQUIRED)
add_library(volk STATIC ${VOLK_SOURCE_DIR}/volk.c)
target_include_directories(volk SYSTEM PUBLIC ${VOLK_SOURCE_DIR} ${VULKAN_INCLUDE_DIR})
target_compile_definitions(volk PUBLIC VK_NO_PROTOTYPES)
target_link_libraries(volk PUBLIC ${CMAKE_DL_LIBS})
set_target_properties(volk PROPERTIES C_VISIBILITY_PRESET hidden)
