set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # The simulator is a shared library made of the same modules.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# The build tree is laid out like an installation, so the program finds its files relative to itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(MARIONETTE_LIBRARY_DIR ${PROJECT_BINARY_DIR}/lib/marionette)
set(MARIONETTE_PYTHON_DIR ${PROJECT_BINARY_DIR}/python)
set(MARIONETTE_REFERENCE_DIR ${PROJECT_BINARY_DIR}/reference)

if(WIN32)
    set(MARIONETTE_PLATFORM windows)
else()
    set(MARIONETTE_PLATFORM posix)
endif()
include(${PROJECT_SOURCE_DIR}/engine/platform/${MARIONETTE_PLATFORM}.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
    if(CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON) # By default, ccache stores nothing that uses one.
    endif()
    return() # The rest is for the outer project to choose.
endif()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The base directory lets another checkout of the same sources share the cache. Depend mode skips the
    # preprocessor on a miss, and the rest is what ccache needs for precompiled headers.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1
        CCACHE_INODECACHE=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()
