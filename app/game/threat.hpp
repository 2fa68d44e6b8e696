#pragma once

#include "app/game/fighter.hpp"

namespace marionette::game {

/// The predicted motion of the other blade, in the frame of a fencer's stance.
struct Threat {
    enum class Kind : std::uint8_t { none, cut, thrust };

    Kind kind = Kind::none;
    bool under_way = false; ///< False during the wind-up.
    Vec3 line{0, 1, 0};     ///< The side that a cut comes from: a unit vector perpendicular to the landed blade.
    double drawn_back = 0;  ///< Radians between the blade and the landed blade.
    double closing = 0;     ///< How fast a cut turns toward it, in radians a second.
    Segment seen;           ///< The blade as last seen. For a thrust, extrapolated to now.
    Segment landed;         ///< The blade as it reaches its aim point.

    /// The blade when it has `radians` left to turn.
    [[nodiscard]] Segment with_left_to_turn(double radians) const;
};

/// Predicts from the motion of a blade of that `length`, up to `delay` seconds ago. If the motion `repeats`, what the
/// hand did then is taken to be happening now.
[[nodiscard]] Threat read_threat(const Sightings& seen, double length, double delay, bool repeats,
                                 const Rigid& own_from_world);

} // namespace marionette::game
