# A vcpkg triplet. assimp is loaded only when a file needs it, so it is a DLL, with its own dependencies inside.
set(VCPKG_TARGET_ARCHITECTURE x64)
set(VCPKG_CRT_LINKAGE dynamic)
set(VCPKG_LIBRARY_LINKAGE static)
if(PORT STREQUAL "assimp")
    set(VCPKG_LIBRARY_LINKAGE dynamic)
endif()
