// Trackers and clocks fail now and then, and one bad number would stay in a filter for good.
#pragma once

#include <marionette/geometry.hpp>

#include <cmath>

namespace marionette::ik {

[[nodiscard]] inline bool is_finite(const Rigid& pose) {
    return std::isfinite(glm::length(pose.position) + glm::length(pose.orientation));
}

[[nodiscard]] inline double usable_step(double seconds) {
    return std::isfinite(seconds) && seconds > 0 ? seconds : 0;
}

} // namespace marionette::ik
