#pragma once

#include "ik/skeleton/rotation.hpp"

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// `angle` plus whole turns, in the range and nearest to `near`; failing that, the limit nearest on the circle.
[[nodiscard]] double nearest_angle(const Range& range, double angle, double near);

/// The Euler angles of `rotation` within the ranges that are nearest to `near`. If there are none, an approximation.
[[nodiscard]] Vec3 nearest_euler_angles(const EulerRanges& ranges, const Quat& rotation, const Vec3& near);

/// The swing and twist of `rotation` about the unit vector `axis`, each clamped to its limit.
[[nodiscard]] SwingTwist nearest_in_cone(const Cone& cone, const Vec3& axis, const Quat& rotation);

} // namespace marionette::ik
