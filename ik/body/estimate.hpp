#pragma once

#include <marionette/body.hpp>

namespace marionette::ik {

/// Where a shoulder and an elbow probably are. No bone length or joint range holds yet.
struct ArmGuess {
    Vec3 shoulder{0};
    Vec3 elbow{0};
    double trust = 0; ///< In the elbow, from 0 to 1. It falls to 0 where the rule for the swivel is singular.
};

struct BodyGuess {
    Quat torso{1, 0, 0, 0}; ///< Within what a spine and a neck can do.
    std::array<ArmGuess, 2> arms;
};

/// From one moment alone, and continuous in it. Positions are from the neck's pivot, and the left hand is first.
/// `heading` is the head's about +Y, and `crouch` how far the neck is below its upright height, over eye height.
[[nodiscard]] BodyGuess guess_body(const Proportions& body, const Quat& head, double heading, double crouch,
                                   const std::array<Rigid, 2>& wrists);

} // namespace marionette::ik
