#include "ik/body/elbow.hpp"

#include "ik/skeleton/rotation.hpp"

#include <marionette/skeleton.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::ik {
namespace {

constexpr Vec3 along_forearm{0, 1, 0};

const Vec3 middle_of_range = glm::normalize(Vec3{0.72, 0.1, -0.69});

} // namespace

/// Parallel-transports "down" from the middle of the arm's range, so the only singularity is directly opposite that.
Vec3 hanging_pole(const Vec3& line) {
    const Vec3 down = glm::normalize(across({0, -1, 0}, middle_of_range));
    // A low hand, or one across the body, needs the elbow farther out to clear the ribs.
    const double low = std::max(0.0, -line.y);
    const double inward = (1 - line.x) / 2;
    const Vec3 carried = glm::normalize(across(shortest_arc(middle_of_range, line) * down, line));
    return swivel_outward(carried, line, glm::radians(10 + 30 * low * low + 30 * inward));
}

double pole_confidence(const Vec3& line) {
    return glm::smoothstep(-0.97, -0.8, glm::dot(line, middle_of_range));
}

Vec3 swivel_outward(const Vec3& pole, const Vec3& line, double radians) {
    return pole * std::cos(radians) + glm::cross(pole, line) * std::sin(radians);
}

Vec3 bounded_pole(const Vec3& line, const Vec3& offset, double confidence) {
    constexpr Range swivel_range{glm::radians(-50.0), glm::radians(80.0)};
    constexpr double min_sag = 0.05; // The elbow always lies at least this far toward `hanging_pole`.
    const Vec3 pole = hanging_pole(line);
    const double sag = std::max(glm::dot(offset, pole), min_sag);
    const double swivel = std::atan2(glm::dot(offset, glm::cross(pole, line)), sag);
    return swivel_outward(pole, line, confidence * swivel_range.clamp(swivel));
}

double hand_roll(const Quat& forearm, const Quat& hand) {
    const double roll = twist_angle(glm::conjugate(forearm) * hand, along_forearm);
    return roll < min_roll_rad ? roll + full_turn : roll;
}

} // namespace marionette::ik
