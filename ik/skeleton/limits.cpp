#include "ik/skeleton/limits.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr double rounding_rad = 1e-13;

/// Euler angles with Y in [-pi/2, pi/2]. (Z + X) / 2 and (Z - X) / 2 are found separately, so the result stays accurate
/// near gimbal lock, where one of the two is arbitrary and is taken from `near`.
Vec3 euler_angles(const Quat& q, const Vec3& near) {
    const double difference_size = std::hypot(q.w + q.y, q.z - q.x);
    const double sum_size = std::hypot(q.w - q.y, q.z + q.x);
    const double difference = difference_size > rounding_rad ? std::atan2(q.z - q.x, q.w + q.y) : (near.z - near.x) / 2;
    const double sum = sum_size > rounding_rad ? std::atan2(q.z + q.x, q.w - q.y) : (near.z + near.x) / 2;
    return {sum - difference, 2 * std::atan2(difference_size, sum_size) - half_turn / 2, sum + difference};
}

/// Coordinate descent: each angle in turn compensates for the clamping of the others.
Vec3 refined(const EulerRanges& ranges, const Quat& rotation, Vec3 angles) {
    constexpr int rounds = 3;
    for (int step = 0; step < 3 * rounds; ++step) {
        const int slot = step % 3;
        Vec3 earlier{0};
        Vec3 later{0};
        for (int other = 0; other < 3; ++other) {
            (other < slot ? earlier : later)[other] = other == slot ? 0 : angles[other];
        }
        const Quat own = glm::conjugate(euler_rotation(later)) * rotation * glm::conjugate(euler_rotation(earlier));
        angles[slot] = nearest_angle(ranges[slot], twist_angle(own, unit_axis(slot)), angles[slot]);
    }
    return angles;
}

} // namespace

double nearest_angle(const Range& range, double angle, double near) {
    const double turned = angle + full_turn * std::round((range.clamp(near) - angle) / full_turn);
    const double end = range.clamp(turned);
    if (std::abs(turned - end) <= rounding_rad) {
        return end;
    }
    const double other_way = turned + (turned < end ? full_turn : -full_turn);
    const double other_end = range.clamp(other_way);
    return std::abs(other_way - other_end) < std::abs(turned - end) ? other_end : end;
}

Vec3 nearest_euler_angles(const EulerRanges& ranges, const Quat& rotation, const Vec3& near) {
    struct Candidate {
        Vec3 angles;
        double error_rad;
    };
    const auto limited = [&](Vec3 angles) {
        for (int slot = 0; slot < 3; ++slot) {
            angles[slot] = nearest_angle(ranges[slot], angles[slot], near[slot]);
        }
        return Candidate{angles, angle_between(euler_rotation(angles), rotation)};
    };
    const auto better = [&](const Candidate& a, const Candidate& b) {
        if (std::abs(a.error_rad - b.error_rad) > rounding_rad) {
            return a.error_rad < b.error_rad ? a : b;
        }
        const auto travel = [&](const Vec3& angles) { return glm::dot(glm::abs(angles - near), Vec3{1}); };
        return travel(a.angles) <= travel(b.angles) ? a : b;
    };

    // Every rotation has two sets of angles.
    const Vec3 angles = euler_angles(rotation, near);
    const Candidate first = limited(angles);
    const Candidate second = limited({angles.x + half_turn, half_turn - angles.y, angles.z + half_turn});
    if (const Candidate best = better(first, second); best.error_rad <= rounding_rad) {
        return best.angles;
    }
    return better(limited(refined(ranges, rotation, first.angles)), limited(refined(ranges, rotation, second.angles)))
        .angles;
}

SwingTwist nearest_in_cone(const Cone& cone, const Vec3& axis, const Quat& rotation) {
    const SwingTwist parts = split_swing_twist(rotation, axis);
    const double angle = glm::length(parts.swing);
    return {angle > cone.swing ? parts.swing * (cone.swing / angle) : parts.swing,
            nearest_angle(cone.twist, parts.twist, 0)};
}

} // namespace marionette::ik
