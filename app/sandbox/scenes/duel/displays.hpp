#pragma once

#include "app/game/duel.hpp"
#include "app/scenery/shapes.hpp"

namespace marionette::sandbox::duel {

inline constexpr glm::vec3 menace_colour{0.8F, 0.008F, 0.004F};
inline constexpr glm::vec3 wild_colour{0.5F, 0.05F, 0.95F};

/// Health, rounds and the player's wildness, under the first two of the canvas's labels. They hang beyond the opponent
/// and to either side, and follow it so slowly that its footwork does not swing them about.
class Scoreboard {
public:
    /// With `jumps`, it goes to its place at once.
    void follow(const game::Duel& duel, bool jumps, double dt);
    void draw(const game::Duel& duel, const scenery::Shapes& shapes, DrawList& list) const;

private:
    Rigid viewpoint_; ///< Near the player's eyes, facing the opponent.
};

/// What the opponent is thinking: the arc that it predicts, the guard that it chose, and the target of its arm's IK.
void draw_overlay(const game::Opponent& opponent, const scenery::Shapes& shapes, DrawList& list);

} // namespace marionette::sandbox::duel
