marionette_module(input
    SOURCES bare_hand.cpp rig_state.cpp
    PUBLIC marionette::ik)
