#pragma once

#include <marionette/model.hpp>

namespace marionette::ik {

/// The bones of a model at rest. If it has a skin, joints that move none of it, such as IK controls, have none.
[[nodiscard]] std::vector<Bone> deforming_bones(const Model& model);

/// Whether the model is only meshes, with no skin or movable joint to deform them.
[[nodiscard]] bool is_bare_mesh(const Model& model);

/// Like `bake`, but the meshes keep their morph targets, and the model its morphs and expressions.
[[nodiscard]] Model flattened(const Model& model, std::span<const Transform> pose, Skinning method = Skinning::linear);

/// `rig` with its meshes replaced by those of `shapes`, flattened in their rest pose and unbound. Its clips go on
/// playing those of the new morphs that have the names of the old.
[[nodiscard]] Model with_shapes_of(Model rig, const Model& shapes);

} // namespace marionette::ik
