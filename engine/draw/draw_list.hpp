#pragma once

#include "engine/draw/mesh_library.hpp"

#include <marionette/skin.hpp>

#include <optional>

namespace marionette::inline draw {

enum class Material : std::uint8_t {
    solid,   ///< Lit and shadowed.
    floor,   ///< Tiled by world position, and shadowed.
    wall,    ///< Panelled by world position; out of the shadows' range.
    glowing, ///< Its colour, whatever the light.
    panel,   ///< Part of the panel's texture, across a mesh that spans -0.5 to 0.5 in X and Y.
    model,   ///< As solid, but textured and seen from both sides, as other people's meshes need.
    x_ray,   ///< As glowing, but seen through whatever is in the last third of the way to it.
    ghost,   ///< As solid, but seen through.
    mirror,  ///< A square as for the panel, which reflects what an onlooker sees. One at most, before what it hides.
};
inline constexpr std::size_t material_count = 9;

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
    Skinning skinning = Skinning::linear;
    std::optional<TextureId> texture; ///< For Material::model.
    /// Of a skinned mesh: this joint's weight picks the texture's column, from the first at 0 to the last at 1.
    std::optional<std::uint32_t> weight_shown;
    glm::vec4 panel_part{0, 0, 1, 1}; ///< For Material::panel: a corner and a size, from 0 to 1.
};

/// All that one frame shows. It is drawn in this order, except that what can be seen through comes last.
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

} // namespace marionette::inline draw
