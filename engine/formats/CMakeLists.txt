marionette_module(formats
    SOURCES
        assimp/assimp_library.cpp
        assimp/assimp_parts.cpp
        assimp/deep_stack_posix.cpp
        assimp/read_assimp.cpp
        binary_file.cpp
        binding.cpp
        bvh/read_bvh.cpp
        bvh/write_bvh.cpp
        document/field.cpp
        document/read_document.cpp
        document/write_document.cpp
        export.cpp
        gltf/gltf_file.cpp
        gltf/gltf_parts.cpp
        gltf/joint_extras.cpp
        gltf/read_gltf.cpp
        gltf/write_gltf.cpp
        json_lines.cpp
        json_text.cpp
        link_parts.cpp
        mesh_path.cpp
        model.cpp
        node_tree.cpp
        obj/read_obj.cpp
        obj/write_obj.cpp
        png.cpp
        posed.cpp
        primitives.cpp
        profile_file.cpp
        save.cpp
        shared_library_posix.cpp
        sheared_solve.cpp
        skel/block_words.cpp
        skel/read_anim.cpp
        skel/read_skel.cpp
        skel/read_skin.cpp
        skel/skel_family.cpp
        skel/write_skel.cpp
        surface.cpp
        take.cpp
        take_from_clip.cpp
        take_reader.cpp
        take_writer.cpp
        targets.cpp
        text_file.cpp
        texture_file.cpp
        tracked_pose.cpp
        tree_walk.cpp
        urdf.cpp
        urdf_clean.cpp
        urdf_tree.cpp
        words.cpp
        xml/read_xml.cpp
        xml/write_xml.cpp
        xml_file.cpp
    PUBLIC marionette::core nlohmann_json::nlohmann_json
    PRIVATE fmt::fmt PkgConfig::stb PkgConfig::tinyobjloader PkgConfig::pugixml PkgConfig::urdfdom
            PkgConfig::tinygltf Threads::Threads ${CMAKE_DL_LIBS})

# assimp is loaded when a mesh needs it, so it is not linked.
target_include_directories(marionette_formats SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
string(REGEX MATCH "^[0-9]+" assimp_major ${assimp_VERSION})
set_source_files_properties(assimp/assimp_library.cpp PROPERTIES
    COMPILE_DEFINITIONS MARIONETTE_ASSIMP_LIBRARY="libassimp.so.${assimp_major}")
