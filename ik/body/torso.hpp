#pragma once

#include <marionette/body.hpp>

namespace marionette::ik {

/// The point that the head nods and turns about, from between the eyes. It is the origin of the torso's frame.
inline constexpr Vec3 neck_in_head{0, -0.09, 0.09};

/// From that point down to the shoulder joints, in metres.
inline constexpr double shoulder_drop = 0.125;

/// The right one, in the torso's frame.
[[nodiscard]] inline Vec3 resting_shoulder(const Proportions& body) {
    return {body.shoulder_width / 2, -shoulder_drop, 0};
}

/// About how far an elbow at this point of the torso's frame would sink into the ribs; negative if it is clear of them.
[[nodiscard]] double depth_in_torso(const Proportions& body, const Vec3& elbow);

/// Radians about +Y.
struct Headings {
    double head = 0;
    double steady = 0; ///< It ignores a glance and follows a turn.
};

class SteadyHeading {
public:
    /// `seconds` after the last step. The first step faces the way that the head does.
    Headings step(const Quat& head, double seconds);

private:
    std::optional<double> heading_;
    double seconds_looking_away_ = 0;
};

/// Facing the same way, but upright. Steady even when it looks straight up or down.
[[nodiscard]] Quat levelled(const Quat& turn);

} // namespace marionette::ik
