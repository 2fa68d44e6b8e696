#pragma once

#include <marionette/mesh.hpp>

#include <glm/mat4x4.hpp>

#include <span>

namespace marionette::ik {

/// The colour of a mesh that has no material. Linear.
inline const glm::vec3 neutral_grey{0.5F};

/// Recomputes the normals: smooth over curves, and sharp at creases, where vertices are split. Vertices keep their
/// order, and tangents and triangles with no area are dropped. A mesh with both morph targets and such triangles only
/// gets `finish_normals`.
[[nodiscard]] Mesh with_creased_normals(const Mesh& mesh);

/// Fills in missing normals from the area-weighted normals of the adjacent faces, and normalises them all.
void finish_normals(Mesh& mesh);

/// Transforms a mesh with valid indices, fixing the winding if that mirrors it. Missing normals become creased ones.
[[nodiscard]] Mesh transformed(Mesh mesh, const glm::dmat4& new_from_old);

/// Adds another mesh's positions, normals and triangles, and none of its other attributes.
void append_triangles(Mesh& mesh, const Mesh& more);

/// Appends one vertex's positive weights, scaled to sum to 1. If it has none, it follows joint 0.
void append_influences(SkinWeights& weights, std::span<const Influence> influences);

} // namespace marionette::ik
