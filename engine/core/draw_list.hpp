#pragma once

#include "ik/skin/mesh.hpp"

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace marionette {

struct MeshAsset {
    Mesh mesh;
    SkinWeights weights; ///< Empty for a mesh that does not bend.
};

/// Every mesh that can be drawn. It only grows, so an index into it is a MeshId for good.
using MeshLibrary = std::vector<MeshAsset>;
using MeshId = std::uint32_t;

enum class Material : std::uint8_t {
    solid,   ///< Lit and shadowed.
    floor,   ///< Tiled by world position, and shadowed.
    wall,    ///< Panelled by world position; out of the shadows' range.
    glowing, ///< Its colour, whatever the light.
    panel,   ///< Part of the panel's texture, across a mesh that spans -0.5 to 0.5 in X and Y.
};
inline constexpr std::size_t material_count = 5;

/// Which cameras see an item. What the light sees casts a shadow.
namespace seen_by {
inline constexpr unsigned eyes = 1;
inline constexpr unsigned light = 2;
inline constexpr unsigned onlooker = 4;
inline constexpr unsigned viewers = eyes | onlooker;
inline constexpr unsigned all = viewers | light;
} // namespace seen_by

struct DrawItem {
    MeshId mesh = 0;
    glm::mat4 world_from_mesh{1};
    glm::vec3 colour{1}; ///< Linear.
    float glow = 0;      ///< How much of its colour a solid gives off.
    Material material = Material::solid;
    unsigned cameras = seen_by::all;
    std::optional<std::uint32_t> first_joint; ///< Skins the mesh by DrawList::joints, from this one on.
    glm::vec4 panel_part{0, 0, 1, 1};         ///< For Material::panel: a corner and a size, from 0 to 1.
};

/// All that one frame shows, drawn in this order.
struct DrawList {
    std::vector<DrawItem> items;
    std::vector<glm::mat4> joints; ///< posed_from_bind.
    glm::vec3 shadow_centre{0};    ///< Shadows are cast by what is within `shadow_radius` of this.
    float shadow_radius = 1.5F;

    /// Keeps the memory, for the next frame.
    void clear() {
        items.clear();
        joints.clear();
    }
};

} // namespace marionette
