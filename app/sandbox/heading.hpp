#pragma once

#include <marionette/geometry.hpp>

#include <cmath>

namespace marionette {

[[nodiscard]] inline Quat yawed(double radians) {
    return glm::angleAxis(radians, Vec3{0, 1, 0});
}

[[nodiscard]] inline Quat pitched(double radians) {
    return glm::angleAxis(radians, Vec3{1, 0, 0});
}

/// The head's place, facing the way it does but upright. Steady even when it looks straight up or down.
[[nodiscard]] inline Rigid levelled(const Rigid& head) {
    return {head.position, yawed(2 * std::atan2(head.orientation.y, head.orientation.w))};
}

} // namespace marionette
