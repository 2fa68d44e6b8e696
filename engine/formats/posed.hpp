#pragma once

#include "engine/formats/model.hpp"
#include "ik/skin/skinning.hpp"

namespace marionette {

/// Each joint's frame in the file's space, with the shear that a turned child of an unevenly scaled joint has.
[[nodiscard]] std::vector<glm::dmat4> world_matrices(const Skeleton& skeleton, std::span<const Transform> pose);

/// The same, allocating nothing.
void world_matrices(const Skeleton& skeleton, std::span<const Transform> pose, std::span<glm::dmat4> world);

/// Whether a joint with children is scaled unevenly, so that `forward_kinematics` may differ from `world_matrices`.
[[nodiscard]] bool may_shear(const Skeleton& skeleton, std::span<const Transform> pose);

/// Reflects the turns of joints below a mirroring scale, so that `forward_kinematics` and the solvers get them right.
/// Joints with limits are left alone. A second call undoes the first.
void reflect_mirrored(const Skeleton& skeleton, std::span<Transform> pose);

/// As `forward_kinematics`, but the positions are right under any scale.
[[nodiscard]] std::vector<Transform> world_pose(const Skeleton& skeleton, std::span<const Transform> pose);

/// The model's parts where `pose` puts them, in the same order, with their textures and no skeleton.
[[nodiscard]] Model bake(const Model& model, std::span<const Transform> pose, Skinning method = Skinning::linear);

} // namespace marionette
