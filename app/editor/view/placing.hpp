#pragma once

#include "engine/draw/camera.hpp"

#include <marionette/model.hpp>

namespace marionette::editor {

/// Half way through the first stretch of mesh along a ray, or on its surface if the ray never comes out again.
[[nodiscard]] std::optional<Vec3> place_inside(std::span<const Part> parts, const Ray& ray);

} // namespace marionette::editor
