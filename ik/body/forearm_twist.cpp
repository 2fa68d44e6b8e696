#include "ik/body/forearm_twist.hpp"

#include "ik/body/elbow.hpp"

#include <marionette/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::ik {
namespace {

constexpr double overwind_rad = glm::radians(30.0); // So that a hand which trembles at the wrap never unwinds.
constexpr double jump_rad = glm::radians(90.0);
constexpr double unwinding_s = 0.3;

} // namespace

double ForearmTwist::step(double roll, double seconds) {
    const double change = std::remainder(roll - wound_.value_or(roll), full_turn);
    double wound = wound_.value_or(roll) + change;
    if (std::abs(change) > jump_rad) {
        wound = roll;
        left_to_unwind_ = 0;
    } else if (wound < least_roll_rad - overwind_rad || wound > least_roll_rad + full_turn + overwind_rad) {
        left_to_unwind_ += wound - roll;
        wound = roll;
    }
    wound_ = wound;
    // A hand that keeps spinning piles up no turns.
    const double most = std::max(full_turn, std::abs(left_to_unwind_)) * std::min(seconds / unwinding_s, 1.0);
    left_to_unwind_ -= std::clamp(left_to_unwind_, -most, most);
    return wound + left_to_unwind_;
}

} // namespace marionette::ik
