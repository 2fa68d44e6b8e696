#pragma once

#include <marionette/geometry.hpp>

namespace marionette::ik {

/// Some unit vector at right angles to `direction`, which may have any length.
[[nodiscard]] Vec3 any_perpendicular(const Vec3& direction);

/// The part of `vector` at right angles to the unit vector `axis`.
[[nodiscard]] inline Vec3 across(const Vec3& vector, const Vec3& axis) {
    return vector - axis * glm::dot(vector, axis);
}

/// The turn about the unit vector `axis` that takes `from` nearest to `to`, in [-pi, pi].
[[nodiscard]] double angle_about(const Vec3& axis, const Vec3& from, const Vec3& to);

/// The turn about the unit vector `axis` that is nearest to `rotation`, in [-pi, pi].
[[nodiscard]] double twist_angle(const Quat& rotation, const Vec3& axis);

/// A rotation as a twist about some axis, followed by a swing of that axis.
struct SwingTwist {
    Vec3 swing{0}; ///< At right angles to the axis; its length is the angle.
    double twist = 0;
};
[[nodiscard]] SwingTwist split_swing_twist(const Quat& rotation, const Vec3& axis);
[[nodiscard]] Quat join_swing_twist(const SwingTwist& parts, const Vec3& axis);

/// The rotation nearest to a matrix that may also scale, shear, mirror or collapse.
[[nodiscard]] glm::quat rotation_of(const glm::mat4& matrix);

} // namespace marionette::ik
