#pragma once

#include "ik/skeleton/rotation.hpp"

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// `angle`, give or take whole turns: in the range and nearest to `near`, or else the end nearest round the circle.
[[nodiscard]] double nearest_angle(const Range& range, double angle, double near);

/// Angles within the ranges that give `rotation`, and of those the nearest to `near`. If none do, some that come close.
[[nodiscard]] Vec3 nearest_euler_angles(const EulerRanges& ranges, const Quat& rotation, const Vec3& near);

/// The swing and twist of `rotation` about the unit vector `axis`, each brought within its bound.
[[nodiscard]] SwingTwist nearest_in_cone(const Cone& cone, const Vec3& axis, const Quat& rotation);

} // namespace marionette::ik
