marionette_module(formats
    SOURCES *.cpp */*.cpp
    COLD_SOURCES assimp/*.cpp document/*.cpp obj/*.cpp skel/*.cpp urdf/*.cpp vrm/*.cpp xml/*.cpp
        */write_*.cpp gltf/gltf_extensions.cpp gltf/gltf_materials.cpp gltf/gltf_stand_ins.cpp
        gltf/joint_extras.cpp gltf/read_gltf.cpp io/binary_file.cpp io/field.cpp io/json_tape.cpp io/xml_file.cpp
        take/take_from_clip.cpp export.cpp load.cpp lookup.cpp node_tree.cpp profile_file.cpp save.cpp unkept.cpp
    PUBLIC marionette::protocol $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE fmt::fmt PkgConfig::marionette_readers meshoptimizer::meshoptimizer $<BUILD_INTERFACE:cereal::cereal>)

# assimp is loaded when a mesh needs it, so it is not linked.
target_include_directories(marionette_formats_cold SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
string(CONFIGURE ${MARIONETTE_ASSIMP_FILE} assimp_file @ONLY)
set_source_files_properties(assimp/assimp_library.cpp PROPERTIES
    COMPILE_DEFINITIONS MARIONETTE_ASSIMP_LIBRARY="${assimp_file}")
marionette_finish_formats()
