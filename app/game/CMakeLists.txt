marionette_module(game
    SOURCES
        duel.cpp
        fencer.cpp
        guard.cpp
        opponent.cpp
        scores.cpp
        sweep.cpp
        swing.cpp
        swordplay.cpp
        threat.cpp
        trail.cpp
    PUBLIC marionette::input marionette::platform
    PRIVATE marionette::formats fmt::fmt nlohmann_json::nlohmann_json)
