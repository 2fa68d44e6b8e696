#include "ik/body/torso.hpp"

#include "ik/skeleton/rotation.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::ik {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr double looking_away_rad = glm::radians(10.0);
constexpr double neck_range_rad = glm::radians(70.0);
constexpr double longest_glance_s = 0.7;
constexpr double certain_turn_s = 1.2;
constexpr double longest_memory_s = 1.6;
constexpr double drift_per_s = 0.1;
constexpr double follow_per_s = 4;

/// The head's twist about the vertical. Unlike the gaze's azimuth, it is stable when looking straight up or down, and
/// is undefined only upside down.
std::optional<double> heading_of(const Quat& head) {
    constexpr double upside_down = 0.1; // The cosine of half the tilt.
    return std::hypot(head.w, head.y) > upside_down ? std::optional(twist_angle(head, up)) : std::nullopt;
}

} // namespace

double depth_in_torso(const Proportions& body, const Vec3& elbow) {
    // The torso is an upright elliptical cylinder, capped at the shoulders and padded by the arm's thickness.
    const double half_width = 0.46 * body.shoulder_width;
    const double half_depth = 0.33 * body.shoulder_width;
    const double above = std::max(elbow.y + shoulder_drop, 0.0);
    return half_depth * (1 - glm::length(Vec3{elbow.x / half_width, above / half_depth, elbow.z / half_depth}));
}

Headings SteadyHeading::step(const Quat& head, double seconds) {
    const double looking = heading_of(head).value_or(heading_.value_or(0));
    const double neck_turn = std::remainder(looking - heading_.value_or(looking), full_turn);

    const double counted = std::abs(neck_turn) > looking_away_rad ? seconds : -seconds;
    seconds_looking_away_ = std::clamp(seconds_looking_away_ + counted, 0.0, longest_memory_s);
    const double rate =
        drift_per_s + follow_per_s * glm::smoothstep(longest_glance_s, certain_turn_s, seconds_looking_away_);
    const double heading = looking - std::clamp(neck_turn * std::exp(-rate * seconds), -neck_range_rad, neck_range_rad);
    heading_ = heading;
    return {looking, heading};
}

Quat levelled(const Quat& turn) {
    return glm::normalize(Quat{turn.w, 0, turn.y, 0}); // Upside down this is zero, which GLM makes the identity.
}

} // namespace marionette::ik
