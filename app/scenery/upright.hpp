#pragma once

#include <marionette/model.hpp>

namespace marionette::scenery {

/// The turn that stands a model up. Where its file states no up axis, a figure's head and feet tell.
[[nodiscard]] Quat upright_turn(const Model& model);

/// Round the meshes in a pose, once turned; for a model with none, round its joints and their boxes.
[[nodiscard]] Box turned_bounds(const Model& model, const Pose& pose, const Quat& turn);

} // namespace marionette::scenery
