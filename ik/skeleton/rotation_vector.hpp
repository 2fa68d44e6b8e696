#pragma once

#include <marionette/geometry.hpp>

#include <cmath>

namespace marionette::ik {

/// The logarithm map: along the rotation's axis, and as long as its angle, which is at most pi.
[[nodiscard]] inline Vec3 rotation_vector(const Quat& turn) {
    const Vec3 direction = Vec3{turn.x, turn.y, turn.z} * (turn.w < 0 ? -1.0 : 1.0);
    const double sine = glm::length(direction);
    return sine > 0 ? direction * (2 * std::atan2(sine, std::abs(turn.w)) / sine) : Vec3{0};
}

/// The exponential map, which undoes that.
[[nodiscard]] inline Quat rotation_by(const Vec3& vector) {
    const double angle = glm::length(vector);
    return angle > 0 ? glm::angleAxis(angle, vector / angle) : Quat{1, 0, 0, 0};
}

} // namespace marionette::ik
