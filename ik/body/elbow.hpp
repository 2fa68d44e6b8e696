#pragma once

#include "ik/skeleton/rigid.hpp"

namespace marionette {

// All for a right arm, in the torso's axes.

/// The way that the elbow sticks out when the wrist lies along the unit vector `line` from the shoulder: down, and a
/// little out and back. Of unit length and at right angles to `line`. Every such rule is singular somewhere; this one
/// only for an arm that points back through the chest.
[[nodiscard]] Vec3 hanging_pole(const Vec3& line);

/// `pole`, turned about `line` so that the elbow rises outward as the hand rolls toward thumb down.
/// `forearm` is how the forearm would be turned with `pole` as it is. Continuous for every turn of the hand.
[[nodiscard]] Vec3 follow_roll(const Vec3& pole, const Vec3& line, const Quat& forearm, const Quat& hand);

inline constexpr double least_roll_rad = glm::radians(-135.0);

/// The hand's roll about the forearm: 0 with the thumb up, a quarter turn with the palm down, and a half with the thumb
/// down. It wraps round where no forearm can turn to, at -135 and 225 degrees.
[[nodiscard]] double hand_roll(const Quat& forearm, const Quat& hand);

} // namespace marionette
