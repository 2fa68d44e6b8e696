#pragma once

#include <marionette/body.hpp>

namespace marionette::ik {

/// Estimated shoulder and elbow positions, before bone lengths and joint limits are enforced.
struct ArmEstimate {
    Vec3 shoulder{0};
    Vec3 elbow{0};
    double confidence = 0; ///< In the elbow, from 0 to 1. It falls to 0 at the pole vector's singularities.
    double tracked = 0;    ///< At 1, a tracker gave the elbow, and no rule overrides it.
};

struct BodyEstimate {
    Quat torso{1, 0, 0, 0}; ///< Within the range of the spine and neck.
    std::array<ArmEstimate, 2> arms;
};

/// A stateless, continuous function of one frame. Positions are relative to the neck's pivot, with the left hand first.
/// `heading` is the head's yaw, and `crouch` the neck's drop below its upright height, divided by eye height.
[[nodiscard]] BodyEstimate estimate_body(const Proportions& body, const Quat& head, double heading, double crouch,
                                         const std::array<Rigid, 2>& wrists);

} // namespace marionette::ik
