marionette_module(formats
    SOURCES
        json_lines.cpp
        json_text.cpp
        model.cpp
        obj.cpp
        png.cpp
        skel.cpp
        take.cpp
        targets.cpp
        text_file.cpp
        urdf.cpp
        urdf_clean.cpp
        urdf_tree.cpp
        words.cpp
        xml_file.cpp
    PUBLIC marionette::core nlohmann_json::nlohmann_json
    PRIVATE fmt::fmt PkgConfig::stb PkgConfig::tinyobjloader PkgConfig::pugixml PkgConfig::urdfdom)
