#pragma once

#include "engine/formats/model.hpp"
#include "ik/skin/weights.hpp"

namespace marionette {

/// The bones of a model at rest. If it has a skin, joints that move none of it, such as IK controls, have none.
[[nodiscard]] std::vector<Bone> deforming_bones(const Model& model);

/// Whether it is meshes alone, with no joint to bend them.
[[nodiscard]] bool is_bare_mesh(const Model& model);

/// `rig` with the meshes of `shapes`, as they lie at rest and not yet bound, in place of its own.
[[nodiscard]] Model with_shapes_of(Model rig, const Model& shapes);

/// The skeleton and clips of `rig`, with the meshes of `shapes` bound to it as both lie at rest. They may be one model.
/// Its warnings say if the skeleton does not fit. The error gives only the cause.
Result<Model> bind_model(const Model& shapes, const Model& rig, Weighting method, const ProgressReport& progress = {});

} // namespace marionette
