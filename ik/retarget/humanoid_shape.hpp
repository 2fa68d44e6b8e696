#pragma once

#include "ik/retarget/humanoid.hpp"
#include "ik/retarget/joint_name.hpp"

namespace marionette::ik {

/// A guess, which may be incomplete or wrong. It passes over the joints that are named as helpers. `leftward` points to
/// the figure's left, if that is known.
[[nodiscard]] BoneMap bones_by_shape(const Skeleton& skeleton, std::span<const Vec3> places,
                                     std::span<const JointName> names, const std::optional<Vec3>& leftward);

} // namespace marionette::ik
