#pragma once

#include <marionette/body.hpp>

namespace marionette::ik {

/// The neck's pivot, relative to the point between the eyes. It is the origin of the torso's frame.
inline constexpr Vec3 neck_in_head{0, -0.09, 0.09};

/// How far the shoulder joints are below the neck's pivot, in metres.
inline constexpr double shoulder_drop = 0.125;

/// The point between the shoulder joints of someone who is upright.
[[nodiscard]] inline Vec3 chest_under(const Rigid& head) {
    return head * neck_in_head - Vec3{0, shoulder_drop, 0};
}

/// The right shoulder, in the torso's frame.
[[nodiscard]] inline Vec3 resting_shoulder(const Proportions& body) {
    return {body.shoulder_width / 2, -shoulder_drop, 0};
}

/// The approximate penetration depth of an elbow, given in the torso's frame. Negative outside the torso.
[[nodiscard]] double depth_in_torso(const Proportions& body, const Vec3& elbow);

/// Yaw, in radians about +Y.
struct Headings {
    double head = 0;
    double steady = 0; ///< Filtered: it ignores a glance and follows a sustained turn.
};

class SteadyHeading {
public:
    /// `seconds` is the time since the last step. The first step starts at the head's heading.
    Headings step(const Quat& head, double seconds);

    void turn_by(double radians) { heading_ = heading_ ? std::optional(*heading_ + radians) : std::nullopt; }

private:
    std::optional<double> heading_;
    double seconds_looking_away_ = 0;
};

/// Only the yaw of a rotation. Stable even when it looks straight up or down.
[[nodiscard]] Quat levelled(const Quat& turn);

} // namespace marionette::ik
