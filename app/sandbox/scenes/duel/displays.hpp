#pragma once

#include "app/game/duel.hpp"
#include "app/scenery/shapes.hpp"

namespace marionette::sandbox::duel {

/// These two are in the frame of the grip.
[[nodiscard]] Mesh blade_mesh();
[[nodiscard]] Mesh hilt_mesh();

/// Health and rounds, to either side of the opponent, under the first two of the canvas's labels.
void draw_scoreboard(const game::Duel& duel, const scenery::Shapes& shapes, DrawList& list);

/// What the opponent is thinking: the arc that it predicts, the guard that it chose, and the target of its arm's IK.
void draw_overlay(const game::Swordplay& play, const scenery::Shapes& shapes, DrawList& list);

} // namespace marionette::sandbox::duel
