add_library(duel_strikes STATIC bouts.cpp flailing.cpp scripted_fencer.cpp strikes.cpp)
marionette_target_defaults(duel_strikes PCH engine)
target_link_libraries(duel_strikes PUBLIC marionette::game)

marionette_test(game
    SOURCES
        duel_test.cpp
        sweep_test.cpp
        swordplay_test.cpp
    LIBRARIES duel_strikes)
target_compile_definitions(game_tests PRIVATE SAMPLE_SCORES="${CMAKE_CURRENT_SOURCE_DIR}/scores_version_1.json")
