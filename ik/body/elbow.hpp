#pragma once

#include <marionette/geometry.hpp>

namespace marionette::ik {

// All for a right arm, in the torso's axes.

/// The way that the elbow sticks out when the wrist lies along the unit vector `line` from the shoulder: down, and a
/// little out and back. Of unit length and at right angles to `line`. Every such rule is singular somewhere; this one
/// only for an arm that points back through the chest.
[[nodiscard]] Vec3 hanging_pole(const Vec3& line);

/// From 1 over all of an arm's range to 0 where `hanging_pole` is singular.
[[nodiscard]] double pole_soundness(const Vec3& line);

[[nodiscard]] Vec3 swivel_outward(const Vec3& pole, const Vec3& line, double radians);

/// The pole toward an elbow that is at `offset` from the shoulder, in arm lengths, as far as a shoulder turns. With no
/// `trust`, or for an elbow on the line, it is the hanging one. Continuous in all three.
[[nodiscard]] Vec3 bounded_pole(const Vec3& line, const Vec3& offset, double trust);

inline constexpr double least_roll_rad = glm::radians(-135.0);

/// The hand's roll about the forearm: 0 with the thumb up, a quarter turn with the palm down, and a half with the thumb
/// down. It wraps round where no forearm can turn to, at -135 and 225 degrees.
[[nodiscard]] double hand_roll(const Quat& forearm, const Quat& hand);

} // namespace marionette::ik
