#pragma once

#include "ik/skeleton/transform.hpp"

#include <glm/mat4x4.hpp>

#include <span>
#include <vector>

namespace marionette {

/// Where one joint was when a mesh was bound to it.
struct Binding {
    int joint = 0;
    glm::dmat4 joint_from_bind{1};
};

/// The joints that move a mesh. An `Influence::joint` is an index into it.
using Skin = std::vector<Binding>;

[[nodiscard]] glm::dmat4 matrix_of(const Transform& transform);

/// Binds to every joint, in the skeleton's order. `world` is the bind pose.
[[nodiscard]] Skin skin_at(std::span<const Transform> world);

} // namespace marionette
