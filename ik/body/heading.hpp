#pragma once

#include "ik/body/torso.hpp"

#include <marionette/geometry.hpp>

namespace marionette::ik {

[[nodiscard]] inline Quat yawed(double radians) {
    return glm::angleAxis(radians, Vec3{0, 1, 0});
}

[[nodiscard]] inline Quat pitched(double radians) {
    return glm::angleAxis(radians, Vec3{1, 0, 0});
}

[[nodiscard]] inline Rigid levelled(const Rigid& head) {
    return {head.position, levelled(head.orientation)};
}

} // namespace marionette::ik
