#pragma once

#include "ik/skeleton/rigid.hpp"

namespace marionette {

/// For an average hand on an average controller. Negate x for the left.
inline constexpr Vec3 wrist_in_right_grip{0.03, 0.08, 0};

/// Frames at the shoulder, the elbow and the wrist. Each bone lies along its frame's -Y, and the elbow bends about +X.
/// With no turn in any, the arm hangs straight down with the thumb forward.
struct ArmPose {
    Rigid upper_arm;
    Rigid forearm;        ///< With none of the hand's roll.
    Rigid hand;           ///< Turned as the grip is.
    Rigid collarbone;     ///< At the breastbone. At rest it is turned as the torso is.
    double overreach = 0; ///< How far beyond the straight arm the wrist was asked to be, in metres.
};

/// Reflected in the plane x = 0, which makes a left arm's frames a right arm's, and back.
[[nodiscard]] inline Rigid mirrored(const Rigid& frame) {
    const Quat& turn = frame.orientation;
    return {frame.position * Vec3{-1, 1, 1}, Quat{turn.w, turn.x, -turn.y, -turn.z}};
}

[[nodiscard]] inline ArmPose mirrored(const ArmPose& arm) {
    return {mirrored(arm.upper_arm), mirrored(arm.forearm), mirrored(arm.hand), mirrored(arm.collarbone),
            arm.overreach};
}

/// What belongs to side 0, the left, as if it were the right's, and back.
template <typename Sided>
[[nodiscard]] Sided as_right(std::size_t side, const Sided& sided) {
    return side == 0 ? mirrored(sided) : sided;
}

[[nodiscard]] inline ArmPose operator*(const Rigid& a_from_b, const ArmPose& arm_in_b) {
    return {a_from_b * arm_in_b.upper_arm, a_from_b * arm_in_b.forearm, a_from_b * arm_in_b.hand,
            a_from_b * arm_in_b.collarbone, arm_in_b.overreach};
}

} // namespace marionette
