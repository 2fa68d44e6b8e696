#pragma once

#include <marionette/model.hpp>

namespace marionette::ik {

/// Whether a parent joint has a non-uniform scale, so that `forward_kinematics` may differ from `world_matrices`.
[[nodiscard]] bool may_shear(const Skeleton& skeleton, std::span<const Transform> pose);

/// Reflects the rotations of joints below a negative scale, so that `forward_kinematics` and the solvers get them
/// right. Joints with limits are left alone. It is its own inverse.
void reflect_mirrored(const Skeleton& skeleton, std::span<Transform> pose);

/// Like `forward_kinematics`, but the positions are exact under any scale.
[[nodiscard]] std::vector<Transform> world_pose(const Skeleton& skeleton, std::span<const Transform> pose);

} // namespace marionette::ik
