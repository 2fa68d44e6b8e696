// Input checks: trackers and clocks sometimes fail, and one NaN would stay in a filter for ever.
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
