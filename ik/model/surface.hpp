#pragma once

#include <marionette/mesh.hpp>

#include <glm/mat4x4.hpp>

#include <span>

namespace marionette::ik {

/// The colour of a mesh that has no material. Linear.
inline const glm::vec3 neutral_grey{0.5F};

/// With new normals: smooth over curves, and sharp at creases, where vertices are split. They keep their order.
/// Triangles with no area are dropped.
[[nodiscard]] Mesh with_creased_normals(const Mesh& mesh);

/// Gives each vertex with no normal that of the faces round it, weighted by area, and makes all of unit length.
void finish_normals(Mesh& mesh);

/// Moved, and still facing outward if that mirrors it. A mesh with no normals gets creased ones. Indices must be valid.
[[nodiscard]] Mesh transformed(Mesh mesh, const glm::dmat4& new_from_old);

/// Adds the next vertex's influences, without those of no weight, scaled to sum to 1. With none, it follows joint 0.
void append_influences(SkinWeights& weights, std::span<const Influence> influences);

} // namespace marionette::ik
