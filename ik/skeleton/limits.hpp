#pragma once

#include "ik/skeleton/rotation.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace marionette {

/// The values that an angle or a slider may take. Unlimited by default; equal ends lock it.
struct Range {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();

    [[nodiscard]] double width() const { return max - min; }
    [[nodiscard]] bool contains(double value) const { return min <= value && value <= max; }
    [[nodiscard]] double clamp(double value) const { return std::clamp(value, min, max); }
};

/// Bounds on the X, Y and Z of `euler_rotation`. They may lie anywhere, also beyond a half turn.
using EulerRanges = std::array<Range, 3>;

/// Bounds on a ball's swing and twist, about the joint's axis.
struct Cone {
    double swing = half_turn; ///< The largest angle between the axis and where it points at zero.
    Range twist;
};

/// `angle`, give or take whole turns: in the range and nearest to `near`, or else the end nearest round the circle.
[[nodiscard]] double nearest_angle(const Range& range, double angle, double near);

/// Angles within the ranges that give `rotation`, and of those the nearest to `near`. If none do, some that come close.
[[nodiscard]] Vec3 nearest_euler_angles(const EulerRanges& ranges, const Quat& rotation, const Vec3& near);

/// The swing and twist of `rotation` about the unit vector `axis`, each brought within its bound.
[[nodiscard]] SwingTwist nearest_in_cone(const Cone& cone, const Vec3& axis, const Quat& rotation);

} // namespace marionette
