#pragma once

#include "ik/skeleton/rigid.hpp"

#include <numbers>

namespace marionette {

inline constexpr double half_turn = std::numbers::pi;
inline constexpr double full_turn = 2 * std::numbers::pi;

/// Some unit vector at right angles to `direction`, which may have any length.
[[nodiscard]] Vec3 any_perpendicular(const Vec3& direction);

/// The part of `vector` at right angles to the unit vector `axis`.
[[nodiscard]] inline Vec3 across(const Vec3& vector, const Vec3& axis) {
    return vector - axis * glm::dot(vector, axis);
}

/// The smallest turn that takes one direction to another. Any lengths; no turn if either is zero.
[[nodiscard]] Quat shortest_arc(const Vec3& from, const Vec3& to);

/// The turn about the unit vector `axis` that takes `from` nearest to `to`, in [-pi, pi].
[[nodiscard]] double angle_about(const Vec3& axis, const Vec3& from, const Vec3& to);

/// In [0, pi], and accurate near both ends.
[[nodiscard]] double angle_between(const Quat& a, const Quat& b);

/// The turn about the unit vector `axis` that is nearest to `rotation`, in [-pi, pi].
[[nodiscard]] double twist_angle(const Quat& rotation, const Vec3& axis);

/// About X first, then Y, then Z: Rz * Ry * Rx.
[[nodiscard]] Quat euler_rotation(const Vec3& angles);

/// A rotation as a twist about some axis, followed by a swing of that axis.
struct SwingTwist {
    Vec3 swing{0}; ///< At right angles to the axis; its length is the angle.
    double twist = 0;
};
[[nodiscard]] SwingTwist split_swing_twist(const Quat& rotation, const Vec3& axis);
[[nodiscard]] Quat join_swing_twist(const SwingTwist& parts, const Vec3& axis);

} // namespace marionette
