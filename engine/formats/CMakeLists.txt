marionette_module(formats
    SOURCES
        json_lines.cpp
        obj.cpp
        take.cpp
        text_file.cpp
    PUBLIC marionette::core nlohmann_json::nlohmann_json
    PRIVATE fmt::fmt PkgConfig::tinyobjloader)
