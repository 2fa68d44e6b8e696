#pragma once

#include <marionette/geometry.hpp>

namespace marionette::ik {

// All of these are for a right arm, in the torso's frame.

/// The default pole vector for a wrist along the unit vector `line` from the shoulder: down, and a little out and back.
/// A unit vector perpendicular to `line`. Its unavoidable singularity is an arm that points back through the chest.
[[nodiscard]] Vec3 hanging_pole(const Vec3& line);

/// 1 over an arm's whole range of motion, falling to 0 at the singularity of `hanging_pole`.
[[nodiscard]] double pole_confidence(const Vec3& line);

[[nodiscard]] Vec3 swivel_outward(const Vec3& pole, const Vec3& line, double radians);

/// The pole vector toward an elbow at `offset` from the shoulder, in arm lengths, limited to the shoulder's range. With
/// zero `confidence`, or an elbow on the line, it is `hanging_pole`. Continuous in all three arguments.
[[nodiscard]] Vec3 bounded_pole(const Vec3& line, const Vec3& offset, double confidence);

inline constexpr double min_roll_rad = glm::radians(-135.0);

/// The hand's roll about the forearm: 0 with the thumb up, pi / 2 with the palm down, and pi with the thumb down. It
/// wraps from 225 to -135 degrees, which no forearm can reach.
[[nodiscard]] double hand_roll(const Quat& forearm, const Quat& hand);

} // namespace marionette::ik
