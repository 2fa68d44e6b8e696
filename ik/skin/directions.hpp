#pragma once

#include <marionette/mesh.hpp>

#include <glm/mat3x3.hpp>

#include <functional>

namespace marionette::ik {

/// What a deformation does to directions at one vertex.
struct LocalMap {
    glm::dmat3 along;  ///< To offsets and tangents.
    glm::dmat3 across; ///< To normals, but for their length.
};

/// Takes the tangents and morph targets of a mesh through a deformation. Its normals must still be the old ones.
void deform_tangents_and_targets(Mesh& mesh, const std::function<LocalMap(std::size_t vertex)>& map_at);

} // namespace marionette::ik
