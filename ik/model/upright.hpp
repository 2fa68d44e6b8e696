#pragma once

#include <marionette/model.hpp>

namespace marionette::ik {

/// The rotation that makes a model Y-up. If its file states no up axis, that is inferred from the head and feet.
[[nodiscard]] Quat upright_turn(const Model& model);

/// The same, but a figure with a table of humanoid bones is also turned round if `pose` has its back to +Z, as a VRM
/// 0.x has at rest.
[[nodiscard]] Quat presenting_turn(const Model& model, const Pose& pose);

/// The bounding box of the posed meshes after `turn`; for a model with none, that of its joints and their boxes.
[[nodiscard]] Box turned_bounds(const Model& model, const Pose& pose, const Quat& turn);

} // namespace marionette::ik
