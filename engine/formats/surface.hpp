#pragma once

#include "ik/skin/mesh.hpp"

#include <glm/mat4x4.hpp>

#include <optional>

namespace marionette {

/// The triangles of a mesh file that share a material.
struct Surface {
    Mesh mesh;
    std::optional<glm::vec3> colour; ///< Linear.
};

/// With new normals: smooth over curves, and sharp at creases. Triangles with no area are dropped.
[[nodiscard]] Mesh with_creased_normals(const Mesh& mesh);

/// Moved, and still facing outward if that mirrors it. A mesh with no normals gets creased ones. Indices must be valid.
[[nodiscard]] Mesh transformed(Mesh mesh, const glm::dmat4& new_from_old);

} // namespace marionette
