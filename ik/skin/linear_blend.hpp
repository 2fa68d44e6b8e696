#pragma once

#include "ik/skin/mesh.hpp"

#include <glm/mat4x4.hpp>

#include <span>

namespace marionette {

/// Moves each vertex by the weighted sum of its joints' matrices. The reference for shaders/skin.comp.
/// `weights` covers every vertex of `bind`, and `posed_from_bind` every joint that they name.
[[nodiscard]] Mesh skin_linear_blend(const Mesh& bind, const SkinWeights& weights,
                                     std::span<const glm::mat4> posed_from_bind);

} // namespace marionette
