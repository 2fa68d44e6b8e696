marionette_module(formats
    SOURCES
        assimp_mesh.cpp
        bvh/read_bvh.cpp
        gltf_file.cpp
        gltf_mesh.cpp
        json_lines.cpp
        json_text.cpp
        link_parts.cpp
        mesh_path.cpp
        model.cpp
        obj.cpp
        png.cpp
        primitives.cpp
        shared_library_posix.cpp
        skel.cpp
        surface.cpp
        take.cpp
        targets.cpp
        text_file.cpp
        urdf.cpp
        urdf_clean.cpp
        urdf_tree.cpp
        words.cpp
        xml_file.cpp
    PUBLIC marionette::core nlohmann_json::nlohmann_json
    PRIVATE fmt::fmt PkgConfig::stb PkgConfig::tinyobjloader PkgConfig::pugixml PkgConfig::urdfdom
            PkgConfig::tinygltf ${CMAKE_DL_LIBS})

# assimp is loaded when a mesh needs it, so it is not linked.
target_include_directories(marionette_formats SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
string(REGEX MATCH "^[0-9]+" assimp_major ${assimp_VERSION})
set_source_files_properties(assimp_mesh.cpp PROPERTIES
    COMPILE_DEFINITIONS MARIONETTE_ASSIMP_LIBRARY="libassimp.so.${assimp_major}")
