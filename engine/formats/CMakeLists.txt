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
        words.cpp
    PUBLIC marionette::core nlohmann_json::nlohmann_json
    PRIVATE fmt::fmt PkgConfig::stb PkgConfig::tinyobjloader)
