#pragma once

#include <marionette/mesh.hpp>

namespace marionette::ik {

/// These three are centred and of unit size. The cylinder lies along Z.
[[nodiscard]] Mesh box_mesh();
[[nodiscard]] Mesh cylinder_mesh();
[[nodiscard]] Mesh sphere_mesh();

/// A capsule around the segment from the origin to `length` along Z.
[[nodiscard]] Mesh capsule_mesh(float radius, float length);

/// An octahedron from the origin to 1 along Y, and 1 across at its waist, which is near the origin.
[[nodiscard]] Mesh bone_mesh();

} // namespace marionette::ik
