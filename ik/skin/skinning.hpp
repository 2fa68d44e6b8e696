#pragma once

#include "ik/skin/mesh.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include <array>
#include <span>
#include <string_view>

namespace marionette {

enum class Skinning : std::uint8_t {
    rigid,           ///< Each vertex follows its heaviest joint alone.
    linear,          ///< The weighted sum of the joints' matrices. It pinches where joints differ by a large turn.
    dual_quaternion, ///< Blends the joints' screw motions, which keeps volume, and their scales linearly.
};

/// As the command line spells them, in the order of Skinning.
inline constexpr std::array<std::string_view, 3> skinning_names{"rigid", "linear", "dual-quaternion"};

/// The mesh in a pose; the reference for shaders/skin.comp. `weights` gives every vertex of `bind` an influence, and
/// `posed_from_bind` covers every joint that they name.
[[nodiscard]] Mesh skin_mesh(Skinning method, const Mesh& bind, const SkinWeights& weights,
                             std::span<const glm::mat4> posed_from_bind);

/// The same for Skinning::linear, into the positions and normals of `posed`, which are as many as those of `bind`.
/// Allocates nothing.
void skin_linearly(const Mesh& bind, const SkinWeights& weights, std::span<const glm::mat4> posed_from_bind,
                   Mesh& posed);

/// The rotation nearest to a matrix that may also scale, shear, mirror or collapse.
[[nodiscard]] glm::quat rotation_of(const glm::mat4& matrix);

} // namespace marionette
