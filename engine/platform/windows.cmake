# How the build differs on Windows. posix.cmake sets and defines the same things, and says what each is for.
set(MARIONETTE_OTHER_PLATFORM posix)
set(MARIONETTE_DATA_DIR ${PROJECT_BINARY_DIR})
set(MARIONETTE_SYSTEM_LIBRARIES advapi32 ntdll shell32 user32 winmm ws2_32)
set(MARIONETTE_ASSIMP_FILE assimp.dll)
set(MARIONETTE_PACKAGING windows/Zip.cmake)

enable_language(RC)
# scripts/lib/mingw-flags.txt repeats these, for the checks that run without CMake.
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN UNICODE _WIN32_WINNT=0x0A00 _USE_MATH_DEFINES)
if(MSVC) # clang-cl, with vcpkg's libraries.
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        message(FATAL_ERROR "The vector kernels use GCC's extensions, so build with clang-cl: cmake --preset clang-cl")
    endif()
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
    add_compile_options(/utf-8 /bigobj)
    set(MARIONETTE_GNU_FLAG /clang:)
    set(MARIONETTE_SOUND_LIBRARIES ole32 xaudio2)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
    add_link_options(/MANIFEST:NO) # Ours is a resource.
    set(stack_option /STACK:)
    set(windowed_options /ENTRY:mainCRTStartup)
    cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH llvm_programs)
    file(GLOB builtins ${llvm_programs}/../lib/clang/*/lib/windows/clang_rt.builtins-x86_64.lib)
    link_libraries(${builtins}) # For __builtin_cpu_supports.
else()
    # GCC does not align the Windows stack for AVX (its bug 54412), so a register spilled there would crash.
    set(MARIONETTE_AVX_OPTIONS -Wa,-muse-unaligned-vector-move)
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
    set(MARIONETTE_SOUND_LIBRARIES ole32 xaudio2_8)
    set(stack_option LINKER:--stack,)
    set(conversion _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_) # See utf8_paths_windows.cpp.
    list(APPEND MARIONETTE_SYSTEM_LIBRARIES -Wl,--wrap=${conversion},--undefined=__wrap_${conversion})
endif()

macro(marionette_find_platform_packages)
    if(MINGW) # What the static loader needs, which its exported target gets wrong.
        find_library(JSONCPP_LIBRARY jsoncpp REQUIRED)
        set_property(TARGET OpenXR::openxr_loader PROPERTY INTERFACE_LINK_LIBRARIES ${JSONCPP_LIBRARY} pathcch shlwapi)
    endif()
endmacro()

# Gives a program our manifest, and threads a stack of this many MiB. Linux's have 8; by default these have 1 or 2.
function(marionette_windows_program target stack)
    math(EXPR stack "${stack} << 20")
    target_link_options(${target} PRIVATE ${stack_option}${stack})
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program/manifest.rc)
endfunction()

function(marionette_finish_formats)
    add_executable(marionette_reader ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/reader/main_windows.cpp)
    marionette_target_defaults(marionette_reader PCH cold)
    marionette_windows_program(marionette_reader 128)
    target_link_libraries(marionette_reader PRIVATE marionette::formats)
    set_target_properties(marionette_reader PROPERTIES OUTPUT_NAME marionette-reader
                          RUNTIME_OUTPUT_DIRECTORY ${MARIONETTE_LIBRARY_DIR})
    if(NOT MARIONETTE_ASSIMP_DLL)
        set(MARIONETTE_ASSIMP_DLL ${MARIONETTE_WINDOWS_ROOT}/usr/bin/assimp.dll)
    endif()
    add_custom_command(TARGET marionette_reader POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -E copy ${MARIONETTE_ASSIMP_DLL} ${MARIONETTE_LIBRARY_DIR}/${MARIONETTE_ASSIMP_FILE})
endfunction()

function(marionette_finish_c_library target exports)
    set_target_properties(${target} PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib PDB_NAME marionette-c
                          ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

# Explorer shows such a program with our icon, and opens no console for it.
function(marionette_windowed_program target)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program/marionette.rc.in marionette.rc @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/marionette.rc)
    set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
    target_link_options(${target} PRIVATE ${windowed_options})
endfunction()

function(marionette_finish_program target)
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program)
    target_sources(${target} PRIVATE ${here}/allocations_windows.cpp)
    marionette_windows_program(${target} 8)
    marionette_windowed_program(${target})
    add_dependencies(${target} marionette_reader)

    foreach(name IN ITEMS launcher editor_launcher)
        add_executable(marionette_${name} ${here}/${name}_windows.cpp)
        marionette_target_defaults(marionette_${name} PCH cold)
        marionette_windows_program(marionette_${name} 1)
        target_link_libraries(marionette_${name} PRIVATE marionette::platform)
        add_dependencies(${target} marionette_${name})
    endforeach()
    set_target_properties(marionette_launcher PROPERTIES OUTPUT_NAME marionette SUFFIX .com PDB_NAME marionette-com
                          ARCHIVE_OUTPUT_NAME marionette-com)
    set_target_properties(marionette_editor_launcher PROPERTIES OUTPUT_NAME marionette-editor)
    marionette_windowed_program(marionette_editor_launcher)
endfunction()

function(marionette_finish_test target)
    marionette_windows_program(${target} 8)
    if(TARGET marionette_reader)
        add_dependencies(${target} marionette_reader)
    endif()
endfunction()
