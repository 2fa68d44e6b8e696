# marionette_drop_other_platform(VARIABLE) takes the files that are named for the other system out of a list.
macro(marionette_drop_other_platform variable)
    list(FILTER ${variable} EXCLUDE REGEX "_${MARIONETTE_OTHER_PLATFORM}(_test)?[.]cpp$")
endmacro()

# marionette_platform_sources(VARIABLE glob...) finds this system's files.
function(marionette_platform_sources variable)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    marionette_drop_other_platform(files)
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# marionette_compile_options(TARGET option...) takes GCC's options, which clang-cl needs a prefix for.
function(marionette_compile_options target)
    foreach(option IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C,CXX>:${MARIONETTE_GNU_FLAG}${option}>)
    endforeach()
endfunction()

# marionette_target_defaults(TARGET [PCH NAME]) sets the include roots and warnings that all of our targets share, and
# picks a precompiled header. Only include/ is passed on to users.
function(marionette_target_defaults target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" PCH "")
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}
                                         PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    # Vulkan and OpenXR structs are filled by designated initialisers, which zero the fields left out.
    marionette_compile_options(${target} -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    if(MARIONETTE_WERROR)
        marionette_compile_options(${target} -Werror)
    endif()
    if(arg_PCH)
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:marionette_pch_${arg_PCH}>)
        target_precompile_headers(${target} REUSE_FROM marionette_pch_${arg_PCH})
    endif()
endfunction()

# marionette_pch(NAME [HEADERS header...] [LIBRARIES library...] [OPTIONS option...]) precompiles the standard library,
# the most used public headers, and HEADERS. Its users must have the same flags, so they get LIBRARIES and OPTIONS.
function(marionette_pch name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS")
    set(target marionette_pch_${name})
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    marionette_target_defaults(${target})
    target_link_libraries(${target} PUBLIC glm::glm ${arg_LIBRARIES})
    # -fPIC overrides a program's -fPIE. Without a timestamp, clang's header can come from ccache.
    target_compile_options(${target} PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:-fPIC> ${arg_OPTIONS}
                                            "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory>
        <numbers> <numeric> <optional> <span> <string> <variant> <vector> <marionette/body.hpp> <marionette/solver.hpp>
        ${arg_HEADERS})
endfunction()

marionette_pch(ik)
if(MARIONETTE_FORMATS)
    set(engine_headers <chrono> <deque> <fstream> <future> <random> <set> <fmt/format.h> <fmt/ranges.h>
                       <marionette/model.hpp>)
    marionette_pch(engine HEADERS ${engine_headers} LIBRARIES fmt::fmt)
    marionette_pch(cold HEADERS ${engine_headers} LIBRARIES fmt::fmt OPTIONS $<$<CONFIG:Release>:-O1>)
endif()

# marionette_module(NAME [PCH name] SOURCES glob... [COLD_SOURCES glob...] [PUBLIC library...] [PRIVATE library...])
# makes marionette::NAME. COLD_SOURCES are those whose speed does not matter: they get -O1, which builds faster.
# A file that matches both is cold.
function(marionette_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" PCH "SOURCES;COLD_SOURCES;PUBLIC;PRIVATE")
    if(NOT arg_PCH)
        set(arg_PCH engine)
    endif()
    set(target marionette_${name})
    marionette_platform_sources(sources ${arg_SOURCES} ${arg_COLD_SOURCES})
    add_library(${target} STATIC)
    add_library(marionette::${name} ALIAS ${target})
    marionette_target_defaults(${target} PCH ${arg_PCH})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(arg_COLD_SOURCES)
        marionette_platform_sources(cold_sources ${arg_COLD_SOURCES})
        list(REMOVE_ITEM sources ${cold_sources})
        add_library(${target}_cold OBJECT ${cold_sources})
        marionette_target_defaults(${target}_cold PCH cold)
        target_link_libraries(${target}_cold PRIVATE ${arg_PUBLIC} ${arg_PRIVATE})
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_cold>)
    endif()
    target_sources(${target} PRIVATE ${sources})
endfunction()
