# Cross-builds the libraries that Marionette links, from Debian 12's source packages in SOURCES, and installs them under
# the names that cmake/Dependencies.cmake looks for. scripts/lib/windows.sh runs it.
#
# A library's own build is used where it can make a static library from what Debian left in the package. The others are
# listed here by their sources, and only the parts that Marionette calls.
cmake_minimum_required(VERSION 3.25)
project(MarionetteDependencies LANGUAGES C CXX)

include(ExternalProject)
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
set(prefix ${CMAKE_INSTALL_PREFIX})
set(CMAKE_CXX_STANDARD 17)
include_directories(SYSTEM ${prefix}/include)
add_compile_options(-w)

# with_own_build(PACKAGE [OPTION...])
function(with_own_build package)
    ExternalProject_Add(${package} SOURCE_DIR ${SOURCES}/${package}
        CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -DMARIONETTE_WINDOWS_ROOT=${MARIONETTE_WINDOWS_ROOT} -Wno-dev
                   -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=${prefix} -DBUILD_SHARED_LIBS=OFF ${ARGN}
        USES_TERMINAL_BUILD ON) # One at a time, as each uses every core.
endfunction()

# describe(NAME VERSION CFLAGS LIBS) installs NAME.pc.
function(describe name version cflags libs)
    file(CONFIGURE OUTPUT ${name}.pc @ONLY CONTENT [[
Name: @name@
Description: For Marionette on Windows
Version: @version@
Cflags: -I@prefix@/include @cflags@
Libs: -L@prefix@/lib @libs@
]])
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

# from_sources(NAME PACKAGE GLOBS glob... [EXCEPT regex] [INCLUDE folder...] [HEADERS folder] [TO folder]
#              [CFLAGS flags] [LIBS flags] [SHARED]). Paths are relative to the package. HEADERS go TO a folder of include/.
function(from_sources name package)
    cmake_parse_arguments(PARSE_ARGV 2 arg SHARED "EXCEPT;HEADERS;TO;CFLAGS;LIBS" "GLOBS;INCLUDE")
    list(TRANSFORM arg_GLOBS PREPEND ${SOURCES}/${package}/)
    list(TRANSFORM arg_INCLUDE PREPEND ${SOURCES}/${package}/)
    file(GLOB_RECURSE sources RELATIVE ${SOURCES} ${arg_GLOBS})
    if(arg_EXCEPT)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
    endif()
    list(TRANSFORM sources PREPEND ${SOURCES}/)
    if(arg_SHARED)
        add_library(${name} SHARED ${sources})
    else()
        add_library(${name} STATIC ${sources})
        describe(${name} 0 "${arg_CFLAGS}" "-l${name} ${arg_LIBS}")
    endif()
    target_include_directories(${name} PUBLIC ${arg_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR}/made)
    install(TARGETS ${name})
    if(arg_HEADERS)
        install(DIRECTORY ${SOURCES}/${package}/${arg_HEADERS}/ DESTINATION include/${arg_TO}
                FILES_MATCHING REGEX "\\.(h|hpp|inl)$")
    endif()
endfunction()

# A header that the library's own build would write.
function(make_header name text)
    file(CONFIGURE OUTPUT made/${name} CONTENT "${text}\n")
    cmake_path(GET name PARENT_PATH folder)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/made/${name} DESTINATION include/${folder})
endfunction()

with_own_build(fmtlib -DFMT_DOC=OFF -DFMT_TEST=OFF)
with_own_build(glfw3 -DGLFW_BUILD_DOCS=OFF -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF)
with_own_build(meshoptimizer)
with_own_build(pugixml)
with_own_build(libjsoncpp -DJSONCPP_WITH_TESTS=OFF -DBUILD_OBJECT_LIBS=OFF)
with_own_build(openxr-sdk-source -DBUILD_API_LAYERS=OFF -DBUILD_CONFORMANCE_TESTS=OFF -DBUILD_TESTS=OFF
               -DDYNAMIC_LOADER=OFF -DBUILD_WITH_SYSTEM_JSONCPP=ON -DPYTHON_EXECUTABLE=${PYTHON})
add_dependencies(openxr-sdk-source libjsoncpp)

describe(glu 1.2 "" -lglu32) # Windows has it.

file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
from_sources(stb libstb GLOBS stb_image.h INCLUDE . HEADERS . TO stb CFLAGS -I${prefix}/include/stb)
target_sources(stb PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stb.c)

from_sources(imgui imgui GLOBS imgui*.cpp EXCEPT "imgui/.*/" INCLUDE . ../libstb HEADERS . TO imgui
             CFLAGS -I${prefix}/include/imgui LIBS -limm32)
from_sources(tinygltf tinygltf GLOBS tiny_gltf.cpp INCLUDE . ../libstb LIBS -lstb)
install(FILES ${SOURCES}/tinygltf/tiny_gltf.h TYPE INCLUDE)
from_sources(tinyobjloader tinyobjloader GLOBS tiny_obj_loader.cc EXCEPT "/python/" INCLUDE .)
install(FILES ${SOURCES}/tinyobjloader/tiny_obj_loader.h TYPE INCLUDE)
from_sources(libwebp libwebp GLOBS src/dec/*.c src/dsp/*.c src/utils/*.c EXCEPT "enc|cost|ssim|bit_writer" INCLUDE .
             HEADERS src/webp TO webp)

make_header(console_bridge_export.h "#define CONSOLE_BRIDGE_DLLAPI")
from_sources(console_bridge console-bridge GLOBS src/*.cpp INCLUDE include HEADERS include)
from_sources(tinyxml tinyxml GLOBS tiny*.cpp INCLUDE . HEADERS .)
from_sources(urdfdom urdfdom GLOBS urdf_parser/src/*.cpp EXCEPT "check_urdf|graph|state|sensor|twist|world"
             INCLUDE urdf_parser/include HEADERS urdf_parser/include CFLAGS -DURDFDOM_STATIC
             LIBS "-ltinyxml -lconsole_bridge")
target_compile_definitions(urdfdom PRIVATE URDFDOM_STATIC _USE_MATH_DEFINES)
target_link_libraries(urdfdom PRIVATE console_bridge tinyxml)

set(draco_features POINT_CLOUD_COMPRESSION MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER
                   BACKWARDS_COMPATIBILITY)
list(TRANSFORM draco_features REPLACE "(.+)" "#define DRACO_\\1_SUPPORTED")
list(JOIN draco_features "\n" draco_features)
make_header(draco/draco_features.h "${draco_features}")
set(draco_folders attributes compression core mesh metadata point_cloud)
list(TRANSFORM draco_folders REPLACE "(.+)" "src/draco/\\1/*.cc")
from_sources(draco draco GLOBS ${draco_folders} INCLUDE src HEADERS src
    EXCEPT "test|encode(r|r_impl|r_helpers|r_factory|rs_controller)?\\.cc|symbol_encoding|builder|cleanup|stripifier")

set(epoxy_dispatch ${CMAKE_CURRENT_BINARY_DIR}/made/epoxy)
file(MAKE_DIRECTORY ${epoxy_dispatch})
execute_process(COMMAND ${PYTHON} src/gen_dispatch.py --header --source --outputdir ${epoxy_dispatch}
                        registry/gl.xml registry/wgl.xml
                WORKING_DIRECTORY ${SOURCES}/libepoxy COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT made/epoxy/config.h CONTENT "")
from_sources(epoxy libepoxy GLOBS src/dispatch_common.c src/dispatch_wgl.c INCLUDE include src
             CFLAGS -DEPOXY_PUBLIC=extern LIBS "-lopengl32 -lgdi32")
target_sources(epoxy PRIVATE ${epoxy_dispatch}/gl_generated_dispatch.c ${epoxy_dispatch}/wgl_generated_dispatch.c)
target_include_directories(epoxy PRIVATE ${epoxy_dispatch})
target_compile_definitions(epoxy PRIVATE EPOXY_PUBLIC=extern DllMain=epoxy_dll_main)
target_compile_options(epoxy PRIVATE -O1)
# Not <epoxy/wgl.h>: its wglMakeCurrent needs tables that only epoxy's own DLL sets up. Call the one in <windows.h>.
install(FILES ${SOURCES}/libepoxy/include/epoxy/common.h ${SOURCES}/libepoxy/include/epoxy/gl.h
              ${epoxy_dispatch}/gl_generated.h DESTINATION include/epoxy)

include(Assimp.cmake)
