#pragma once

#include "ik/body/foot.hpp"

#include <marionette/body.hpp>

namespace marionette::ik {

struct LegShape {
    double thigh = 0;
    double shin = 0;
    FootShape foot;
};

struct LegGoal {
    Vec3 hip{0};
    Rigid ankle;
    Vec3 hinge{0}; ///< The knee's axis, toward the right, roughly.
    double floor = 0;
    double tracked = 0; ///< At 1, a tracker gave the ankle, and only the leg's length overrides it.
};

/// None of these has a turn for a straight leg that stands with its toes toward -Z.
struct LegPose {
    Rigid thigh;
    Rigid shin;
    Rigid foot;
    Rigid toes;
};

/// How far to raise the hip before `pose_leg`: so that it clears its heel, and so that a thigh that is too upright for
/// its knee to slide out of the floor can kneel.
[[nodiscard]] double hip_clearance(const LegShape& shape, const LegGoal& goal);

/// Two-bone IK, with a heel that rises to reach, and a knee and toes that stay above the floor.
[[nodiscard]] LegPose pose_leg(const LegShape& shape, const LegGoal& goal);

void put_leg(std::size_t side, const LegPose& leg, BodyJoints& joints);

} // namespace marionette::ik
