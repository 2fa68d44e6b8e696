#pragma once

#include "app/game/duel.hpp"
#include "app/scenery/shapes.hpp"

namespace marionette::sandbox::duel {

inline constexpr glm::vec3 menace_colour{0.8F, 0.008F, 0.004F};
inline constexpr glm::vec3 wild_colour{0.5F, 0.05F, 0.95F};

/// Health, rounds and the player's wildness, to either side of the opponent, under the first two of the canvas's labels.
void draw_scoreboard(const game::Duel& duel, const scenery::Shapes& shapes, DrawList& list);

/// What the opponent is thinking: the arc that it predicts, the guard that it chose, and the target of its arm's IK.
void draw_overlay(const game::Opponent& opponent, const scenery::Shapes& shapes, DrawList& list);

} // namespace marionette::sandbox::duel
