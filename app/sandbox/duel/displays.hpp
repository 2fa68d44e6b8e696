#pragma once

#include "app/game/duel.hpp"
#include "app/sandbox/shapes.hpp"

namespace marionette {

/// Health and rounds, to either side of the opponent, under the first two of the canvas's labels.
void draw_scoreboard(const Duel& duel, const Shapes& shapes, DrawList& list);

/// The opponent's mind: the arc that it predicts, the guard that it chose, and the target of its arm's IK.
void draw_overlay(const Swordplay& play, const Shapes& shapes, DrawList& list);

} // namespace marionette
