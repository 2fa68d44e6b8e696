#include "ik/body/elbow.hpp"

#include "ik/skeleton/rotation.hpp"

#include <algorithm>
#include <cmath>

namespace marionette {
namespace {

constexpr Vec3 along_forearm{0, 1, 0};

Vec3 swivel_outward(const Vec3& pole, const Vec3& line, double degrees) {
    return glm::angleAxis(glm::radians(-degrees), line) * pole;
}

} // namespace

/// "Down" is carried along the shortest arc from the middle of the arm's range, which is singular only opposite that.
Vec3 hanging_pole(const Vec3& line) {
    const Vec3 middle_of_range = glm::normalize(Vec3{0.7, 0.27, -0.65});
    const Vec3 down = glm::normalize(across({0, -1, 0}, middle_of_range));
    // A low hand, or one across the body, needs the elbow farther out to clear the ribs.
    const double low = std::max(0.0, -line.y);
    const double inward = (1 - line.x) / 2;
    return swivel_outward(shortest_arc(middle_of_range, line) * down, line, 10 + 42 * low * low + 34 * inward);
}

Vec3 follow_roll(const Vec3& pole, const Vec3& line, const Quat& forearm, const Quat& hand) {
    constexpr double most_rise_degrees = 50;
    constexpr double highest_at_rad = glm::radians(170.0);
    // The rise falls back to nothing before the roll wraps round.
    const double roll = hand_roll(forearm, hand);
    const double rising = glm::smoothstep(least_roll_rad, highest_at_rad, roll);
    const double falling = 1 - glm::smoothstep(highest_at_rad, least_roll_rad + full_turn, roll);
    // Roll loses its meaning as the hand folds back onto the forearm.
    const double straightness = (1 + glm::dot(forearm * along_forearm, hand * along_forearm)) / 2;
    return swivel_outward(pole, line, most_rise_degrees * rising * rising * falling * straightness);
}

double hand_roll(const Quat& forearm, const Quat& hand) {
    const double roll = twist_angle(glm::conjugate(forearm) * hand, along_forearm);
    return roll < least_roll_rad ? roll + full_turn : roll;
}

} // namespace marionette
