#pragma once

#include <marionette/mesh.hpp>

namespace marionette::ik {

/// These three are centred and 1 across. The cylinder lies along Z.
[[nodiscard]] Mesh box_mesh();
[[nodiscard]] Mesh cylinder_mesh();
[[nodiscard]] Mesh sphere_mesh();

/// All within `radius` of the line from the origin to `length` along Z.
[[nodiscard]] Mesh capsule_mesh(float radius, float length);

/// An octahedron from the origin to 1 along Y, and 1 across at its waist, which is near the origin.
[[nodiscard]] Mesh bone_mesh();

} // namespace marionette::ik
