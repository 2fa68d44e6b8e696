#pragma once

#include "ik/body/sides.hpp"

#include <marionette/body.hpp>

namespace marionette {

inline constexpr double frame_s = 1.0 / 90;
inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 y_axis{0, 1, 0};
inline constexpr Vec3 z_axis{0, 0, 1};

/// The eyes of someone with the default proportions, who stands at the origin and faces -Z.
inline constexpr Vec3 eyes{0, 1.6, 0};
inline constexpr Vec3 right_shoulder{0.18, 1.385, 0.09};

inline Quat turn(double degrees, const Vec3& axis) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

/// The fingers point forward.
inline const Quat thumb_up = turn(90, x_axis);

inline Rigid right_grip_for(const Vec3& wrist, const Quat& facing = thumb_up) {
    return Rigid{wrist, facing} * Rigid{-wrist_in_right_grip};
}

inline Grips with_its_mirror_image(const Rigid& right_grip) {
    return {ik::mirrored(right_grip), right_grip};
}

} // namespace marionette
