#pragma once

#include "engine/draw/camera.hpp"

#include <marionette/model.hpp>

namespace marionette::editor {

/// The midpoint between where a ray first enters and leaves the meshes, or the entry point if it never leaves.
[[nodiscard]] std::optional<Vec3> place_inside(std::span<const Part> parts, const Ray& ray);

} // namespace marionette::editor
