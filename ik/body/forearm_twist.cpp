#include "ik/body/forearm_twist.hpp"

#include "ik/body/elbow.hpp"

#include <marionette/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::ik {

constexpr double hysteresis_rad = glm::radians(30.0); // Hysteresis, for a hand that trembles where the roll wraps.
constexpr double jump_rad = glm::radians(90.0);
constexpr double unwinding_s = 0.3;

double ForearmTwist::step(double roll, double seconds) {
    const double change = std::remainder(roll - unwrapped_.value_or(roll), full_turn);
    double unwrapped = unwrapped_.value_or(roll) + change;
    if (std::abs(change) > jump_rad) {
        unwrapped = roll;
        left_to_unwind_ = 0;
    } else if (unwrapped < min_roll_rad - hysteresis_rad || unwrapped > min_roll_rad + full_turn + hysteresis_rad) {
        left_to_unwind_ += unwrapped - roll;
        unwrapped = roll;
    }
    unwrapped_ = unwrapped;
    // Unwind faster when more than a turn is left, so that a spinning hand does not accumulate turns.
    const double max_step = std::max(full_turn, std::abs(left_to_unwind_)) * std::min(seconds / unwinding_s, 1.0);
    left_to_unwind_ -= std::clamp(left_to_unwind_, -max_step, max_step);
    return unwrapped + left_to_unwind_;
}

} // namespace marionette::ik
