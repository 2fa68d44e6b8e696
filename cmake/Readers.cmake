# Finds the libraries that marionette::formats links, as PkgConfig::marionette_readers. It is installed with the package,
# which finds them again for its users. Arguments go to pkg_check_modules.
set(MARIONETTE_READER_MODULES stb tinyobjloader pugixml urdfdom console_bridge tinygltf glu draco libwebp)

macro(marionette_find_readers)
    pkg_check_modules(marionette_readers ${ARGN} IMPORTED_TARGET ${MARIONETTE_READER_MODULES})
    if(marionette_readers_FOUND)
        # Debian 13's draco.pc names a relative folder, which CMake refuses.
        list(FILTER marionette_readers_INCLUDE_DIRS INCLUDE REGEX "^/")
        set_property(TARGET PkgConfig::marionette_readers
                     PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${marionette_readers_INCLUDE_DIRS})
    endif()
endmacro()
