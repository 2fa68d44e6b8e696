#include "ik/skeleton/limits.hpp"

#include <cmath>

namespace marionette {
using namespace ik;
namespace {

constexpr double rounding_rad = 1e-12;

Vec3 three_from(const JointValues& values, int first) {
    return {values[first], values[first + 1], values[first + 2]};
}

double hinge_angle(const Joint& joint, const Quat& rotation, double near) {
    const Range& range = joint.limits[0];
    const double angle = 2 * std::atan2(glm::dot(Vec3{rotation.x, rotation.y, rotation.z}, joint.axis), rotation.w);
    if (range.width() > 2 * full_turn + rounding_rad) {
        return nearest_angle(range, angle, near);
    }
    const double middle = (range.min + range.max) / 2;
    return nearest_angle(range, angle, angle + 2 * full_turn * std::round((middle - angle) / (2 * full_turn)));
}

Vec3 ball_angles(const Joint& joint, const Quat& rotation, const Vec3& near) {
    if (joint.cone) {
        return nearest_euler_angles(
            {}, join_swing_twist(nearest_in_cone(*joint.cone, joint.axis, rotation), joint.axis), near);
    }
    return nearest_euler_angles(joint.limits, rotation, near);
}

} // namespace

std::string_view name_of(JointKind kind) {
    constexpr std::array<std::string_view, 5> names{"fixed", "hinge", "slider", "ball", "free"};
    return names[static_cast<std::size_t>(kind)];
}

int value_count(JointKind kind) {
    constexpr std::array counts{0, 1, 1, 3, 6};
    return counts[static_cast<std::size_t>(kind)];
}

bool turns_freely(const Joint& joint) {
    const auto whole_circle = [](const Range& range) { return range.width() >= full_turn; };
    return joint.kind == JointKind::free || (joint.kind == JointKind::ball && !joint.cone &&
                                             std::all_of(joint.limits.begin(), joint.limits.end(), whole_circle));
}

Transform local_transform(const Joint& joint, const JointValues& values) {
    Transform local = joint.origin;
    switch (joint.kind) {
    case JointKind::fixed:
        break;
    case JointKind::hinge:
        local.orientation *= glm::angleAxis(values[0], joint.axis);
        break;
    case JointKind::slider:
        local.position += local.orientation * (joint.axis * values[0]);
        break;
    case JointKind::ball:
        local.orientation *= euler_rotation(three_from(values, 0));
        break;
    case JointKind::free:
        local.position += local.orientation * three_from(values, 0);
        local.orientation *= euler_rotation(three_from(values, 3));
        break;
    }
    return local;
}

JointValues values_of(const Joint& joint, const Transform& local, const JointValues& near) {
    const Rigid motion = inverse(joint.origin.rigid()) * local.rigid();
    switch (joint.kind) {
    case JointKind::fixed:
        break;
    case JointKind::hinge:
        return {hinge_angle(joint, motion.orientation, near[0])};
    case JointKind::slider:
        return {joint.limits[0].clamp(glm::dot(motion.position, joint.axis))};
    case JointKind::ball: {
        const Vec3 angles = ball_angles(joint, motion.orientation, three_from(near, 0));
        return {angles.x, angles.y, angles.z};
    }
    case JointKind::free: {
        const Vec3 angles = nearest_euler_angles({}, motion.orientation, three_from(near, 3));
        return {motion.position.x, motion.position.y, motion.position.z, angles.x, angles.y, angles.z};
    }
    }
    return {};
}

JointValues clamp_to_limits(const Joint& joint, const JointValues& values) {
    if (joint.kind == JointKind::free) {
        return values;
    }
    if (joint.kind == JointKind::ball && joint.cone) {
        const Transform local = local_transform(joint, values);
        return clamp_to_limits(joint, local) == local ? values : values_of(joint, local, values);
    }
    JointValues clamped{};
    for (int slot = 0; slot < value_count(joint.kind); ++slot) {
        clamped[slot] = joint.limits[slot].clamp(values[slot]);
    }
    return clamped;
}

Transform clamp_to_limits(const Joint& joint, const Transform& local) {
    if (joint.kind == JointKind::fixed || turns_freely(joint)) {
        return local;
    }
    const Transform limited = local_transform(joint, values_of(joint, local));
    Transform result = local;
    if (joint.kind == JointKind::slider) {
        constexpr double rounding_fraction = 1e-12;
        if (glm::distance(limited.position, local.position) > rounding_fraction * glm::length(local.position)) {
            result.position = limited.position;
        }
    } else if (angle_between(limited.orientation, local.orientation) > rounding_rad) {
        result.orientation = limited.orientation;
    }
    return result;
}

JointValues middle_values(const Joint& joint) {
    JointValues values = joint.rest;
    if (joint.kind == JointKind::ball && joint.cone) {
        const Range& twist = joint.cone->twist;
        const double angle = std::isfinite(twist.width()) ? (twist.min + twist.max) / 2 : 0;
        return values_of(joint, joint.origin * Transform{.orientation = glm::angleAxis(angle, joint.axis)});
    }
    for (int slot = 0; joint.kind != JointKind::free && slot < value_count(joint.kind); ++slot) {
        if (const Range& range = joint.limits[slot]; std::isfinite(range.width())) {
            values[slot] = (range.min + range.max) / 2;
        }
    }
    return values;
}

} // namespace marionette
