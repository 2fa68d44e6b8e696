add_library(duel_strikes STATIC bouts.cpp flailing.cpp scripted_fencer.cpp strikes.cpp)
marionette_target_defaults(duel_strikes PCH engine)
target_link_libraries(duel_strikes PUBLIC marionette::game)

marionette_test(game
    SOURCES
        bout_test.cpp
        duel_test.cpp
        fencer_test.cpp
        rhythm_test.cpp
        scores_test.cpp
        sweep_test.cpp
        swordplay_test.cpp
    LIBRARIES duel_strikes)
target_compile_definitions(game_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
