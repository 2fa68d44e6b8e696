#pragma once

#include <marionette/mesh.hpp>

namespace marionette::inline draw {

/// A box round part of a mesh, along the mesh's axes.
struct Bounds {
    std::uint32_t joint = 0; ///< Of the skin, if there is one.
    glm::vec3 centre{0};
    glm::vec3 half_size{0};
};

/// One for each joint that has the most weight on some vertex, with the largest at the front. An unskinned mesh has
/// one.
[[nodiscard]] std::vector<Bounds> bounds_by_joint(const Mesh& mesh, const SkinWeights& weights);

} // namespace marionette::inline draw
