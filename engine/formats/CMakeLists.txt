marionette_module(formats
    SOURCES
        bvh/read_bvh.cpp
        gltf/gltf_file.cpp
        gltf/gltf_parts.cpp
        image/png.cpp
        image/texture_file.cpp
        io/json_lines.cpp
        io/json_text.cpp
        io/text_file.cpp
        io/words.cpp
        take/take.cpp
        take/take_reader.cpp
        take/take_writer.cpp
        take/tracked_pose.cpp
        targets.cpp
    COLD_SOURCES
        assimp/assimp_library.cpp
        assimp/assimp_parts.cpp
        assimp/read_assimp.cpp
        bvh/write_bvh.cpp
        document/field.cpp
        document/read_document.cpp
        document/write_document.cpp
        export.cpp
        gltf/joint_extras.cpp
        gltf/json_outline.cpp
        gltf/read_gltf.cpp
        gltf/write_gltf.cpp
        io/binary_file.cpp
        io/xml_file.cpp
        load.cpp
        lookup.cpp
        node_tree.cpp
        obj/read_obj.cpp
        obj/write_obj.cpp
        profile_file.cpp
        save.cpp
        skel/block_words.cpp
        skel/read_anim.cpp
        skel/read_skel.cpp
        skel/read_skin.cpp
        skel/skel_family.cpp
        skel/write_skel.cpp
        take/take_from_clip.cpp
        urdf/link_parts.cpp
        urdf/mesh_path.cpp
        urdf/urdf.cpp
        urdf/urdf_clean.cpp
        urdf/urdf_tree.cpp
        xml/read_xml.cpp
        xml/write_xml.cpp
    PUBLIC marionette::protocol $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE fmt::fmt PkgConfig::marionette_readers)

# assimp is loaded when a mesh needs it, so it is not linked.
target_include_directories(marionette_formats_cold SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
set_source_files_properties(assimp/assimp_library.cpp PROPERTIES
    COMPILE_DEFINITIONS MARIONETTE_ASSIMP_LIBRARY="libassimp.so.${assimp_major}")
