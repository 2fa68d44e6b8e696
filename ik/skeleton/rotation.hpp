#pragma once

#include <marionette/geometry.hpp>

#include <algorithm>

namespace marionette::ik {

/// X, Y or Z for 0, 1 or 2.
[[nodiscard]] inline Vec3 unit_axis(int index) {
    return {index == 0, index == 1, index == 2};
}

/// An arbitrary unit vector perpendicular to `direction`, which may have any length.
[[nodiscard]] Vec3 any_perpendicular(const Vec3& direction);

/// The component of `vector` perpendicular to the unit vector `axis`.
[[nodiscard]] inline Vec3 across(const Vec3& vector, const Vec3& axis) {
    return vector - axis * glm::dot(vector, axis);
}

[[nodiscard]] inline Vec3 clamp_length(const Vec3& vector, double longest) {
    return vector * std::min(1.0, longest / glm::length(vector));
}

/// The angle about the unit vector `axis` that takes `from` nearest to `to`, in [-pi, pi].
[[nodiscard]] double angle_about(const Vec3& axis, const Vec3& from, const Vec3& to);

/// The angle of the rotation about the unit vector `axis` that is nearest to `rotation`, in [-pi, pi].
[[nodiscard]] double twist_angle(const Quat& rotation, const Vec3& axis);

/// A frame with +Y along `y`, and +X as near to `x` as possible. Either may have any length.
[[nodiscard]] Quat frame_from_y_and_x(const Vec3& y, const Vec3& x);

/// A rotation as a twist about some axis, followed by a swing of that axis.
struct SwingTwist {
    Vec3 swing{0}; ///< A rotation vector, perpendicular to the axis.
    double twist = 0;
};
[[nodiscard]] SwingTwist split_swing_twist(const Quat& rotation, const Vec3& axis);
[[nodiscard]] Quat join_swing_twist(const SwingTwist& parts, const Vec3& axis);

/// The rotation nearest to a matrix that may also scale, shear, mirror or collapse.
[[nodiscard]] glm::quat rotation_of(const glm::mat4& matrix);

} // namespace marionette::ik
