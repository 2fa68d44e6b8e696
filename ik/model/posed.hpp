#pragma once

#include <marionette/model.hpp>

namespace marionette::ik {

/// Whether a joint with children is scaled unevenly, so that `forward_kinematics` may differ from `world_matrices`.
[[nodiscard]] bool may_shear(const Skeleton& skeleton, std::span<const Transform> pose);

/// Reflects the turns of joints below a mirroring scale, so that `forward_kinematics` and the solvers get them right.
/// Joints with limits are left alone. A second call undoes the first.
void reflect_mirrored(const Skeleton& skeleton, std::span<Transform> pose);

/// As `forward_kinematics`, but the positions are right under any scale.
[[nodiscard]] std::vector<Transform> world_pose(const Skeleton& skeleton, std::span<const Transform> pose);

} // namespace marionette::ik
