#pragma once

#include <marionette/body.hpp>

namespace marionette::ik {

/// Reflects in the plane x = 0, which converts between a left arm's frames and a right arm's.
[[nodiscard]] inline Rigid mirrored(const Rigid& frame) {
    const Quat& turn = frame.orientation;
    return {frame.position * Vec3{-1, 1, 1}, Quat{turn.w, turn.x, -turn.y, -turn.z}};
}

[[nodiscard]] inline ArmPose mirrored(const ArmPose& arm) {
    return {mirrored(arm.upper_arm), mirrored(arm.forearm), mirrored(arm.hand), mirrored(arm.collarbone),
            arm.overreach};
}

/// Mirrors the left side (0) and leaves the right alone, so that one piece of code serves both. It is its own inverse.
template <typename Sided>
[[nodiscard]] Sided as_right(std::size_t side, const Sided& sided) {
    return side == 0 ? mirrored(sided) : sided;
}

/// -1 for the left, and 1 for the right.
[[nodiscard]] constexpr double sign_of_side(std::size_t side) {
    return side == 0 ? -1 : 1;
}

/// The left one, or its counterpart on the right.
[[nodiscard]] constexpr TrackerRole on_side(std::size_t side, TrackerRole left) {
    return static_cast<TrackerRole>(static_cast<std::size_t>(left) + side);
}

[[nodiscard]] constexpr BodyJoint on_side(std::size_t side, BodyJoint left) {
    constexpr std::size_t joints_in_a_limb = 4;
    return static_cast<BodyJoint>(static_cast<std::size_t>(left) + side * joints_in_a_limb);
}

/// An arm's frame in ArmPose has no turn when it hangs. Followed by this, it has none in a T-pose.
[[nodiscard]] inline Quat hanging_from_t_pose(std::size_t side) {
    return glm::angleAxis(-sign_of_side(side) * half_turn / 2, Vec3{0, 0, 1});
}

/// The grip's origin in the right hand's own frame.
[[nodiscard]] inline Vec3 grip_in_hand(const Proportions& wearer) {
    return glm::conjugate(wearer.hand_in_grip) * -wearer.wrist_in_grip;
}

} // namespace marionette::ik

namespace marionette { // Where argument-dependent lookup finds it.

[[nodiscard]] inline ArmPose operator*(const Rigid& a_from_b, const ArmPose& arm_in_b) {
    return {a_from_b * arm_in_b.upper_arm, a_from_b * arm_in_b.forearm, a_from_b * arm_in_b.hand,
            a_from_b * arm_in_b.collarbone, arm_in_b.overreach};
}

} // namespace marionette
