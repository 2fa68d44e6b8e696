#pragma once

#include "app/game/sweep.hpp"
#include "app/game/trail.hpp"

namespace marionette::game {

/// What the player's blade is expected to do, in the frame of the one it is aimed at, who faces -Z.
struct Threat {
    enum class Kind : std::uint8_t { none, cut, thrust };

    Kind kind = Kind::none;
    bool under_way = false; ///< Otherwise it is only made ready.
    Vec3 line{0, 1, 0};     ///< The side that a cut comes from: of unit length, across its last direction.
    double drawn_back = 0;  ///< Radians between the blade and that direction.
    Segment seen;           ///< The blade; for a thrust, where it should have got to since.
    Segment landed;         ///< The blade as it reaches its mark.

    /// The blade when it has `radians` left to turn.
    [[nodiscard]] Segment with_left_to_turn(double radians) const;
};

/// From the player as they were `delay` seconds before `now`, and no later.
[[nodiscard]] Threat read_threat(const Trail& player, double now, double delay, const Rigid& own_from_world);

} // namespace marionette::game
