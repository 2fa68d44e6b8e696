# A toolchain file: builds for 64-bit Windows on Debian. MARIONETTE_WINDOWS_ROOT is the folder that
# scripts/lib/windows.sh fills with the dependencies.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# The C++ runtime and threads go into each program and DLL, which then need only what Windows has.
foreach(kind IN ITEMS EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT -static)
endforeach()

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MARIONETTE_WINDOWS_ROOT)
if(MARIONETTE_WINDOWS_ROOT)
    set(CMAKE_FIND_ROOT_PATH ${MARIONETTE_WINDOWS_ROOT} /usr/x86_64-w64-mingw32)
    list(APPEND CMAKE_PREFIX_PATH /usr /usr/lib/host/cmake)
    foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
        set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
    endforeach()
    set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
    set(ENV{PKG_CONFIG_LIBDIR} ${MARIONETTE_WINDOWS_ROOT}/usr/lib/pkgconfig)
    set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
endif()
