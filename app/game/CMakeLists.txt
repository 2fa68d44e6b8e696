marionette_module(game
    SOURCES *.cpp
    PUBLIC marionette::input marionette::platform
    PRIVATE marionette::formats fmt::fmt nlohmann_json::nlohmann_json)
