#pragma once

#include <marionette/model.hpp>

namespace marionette::ik {

/// The bones of a model at rest. If it has a skin, joints that move none of it, such as IK controls, have none.
[[nodiscard]] std::vector<Bone> deforming_bones(const Model& model);

/// Whether it is meshes alone, with no joint to bend them.
[[nodiscard]] bool is_bare_mesh(const Model& model);

/// `rig` with the meshes of `shapes`, as they lie at rest and not yet bound, in place of its own.
[[nodiscard]] Model with_shapes_of(Model rig, const Model& shapes);

} // namespace marionette::ik
