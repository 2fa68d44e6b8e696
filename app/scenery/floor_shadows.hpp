#pragma once

#include "app/scenery/shapes.hpp"

namespace marionette::scenery {

/// Darkens the floor, at a height of 0, under whatever in the list casts a shadow and is on it or just above it. This
/// stands for the light of the sky that those things keep from it. Allocates nothing once the list has room.
void add_contact_shadows(const MeshLibrary& meshes, const Shapes& shapes, DrawList& list);

/// A rectangle in X and Z that holds every shadow that the list casts on that floor. Its size is negative for none.
[[nodiscard]] Rect shadowed_area(const MeshLibrary& meshes, const DrawList& list, const glm::vec3& toward_sun);

} // namespace marionette::scenery
