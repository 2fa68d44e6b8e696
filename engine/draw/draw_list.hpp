#pragma once

#include "engine/draw/lighting.hpp"
#include "engine/draw/mesh_library.hpp"

#include <marionette/skin.hpp>

#include <optional>

namespace marionette::inline draw {

enum class Shading : std::uint8_t {
    solid,    ///< Lit and shadowed.
    floor,    ///< Tiled by world position, and shadowed.
    deck,     ///< Like a floor, in planks.
    glowing,  ///< Unlit.
    panel,    ///< Part of the panel's texture, across a mesh that spans -0.5 to 0.5 in X and Y.
    model,    ///< By its material. Without one it is like solid, but double-sided, as imported meshes need.
    x_ray,    ///< Like glowing, but visible through anything in the last third of the distance to it.
    ghost,    ///< Like solid, but translucent.
    mirror,   ///< A unit square that reflects what it sees. At most one, listed before what it hides.
    baked,    ///< Its vertices' colours and positions as they are, with no transform.
    backdrop, ///< Like baked, but centred on each camera, so that it seems infinitely far away.
    contact,  ///< A unit square that darkens what is behind it, most in the middle, and by `glow` at most.
    /// A deck that takes no shadows, which is quicker. With a glow of -1, all of it is in shade.
    open_deck,
};
inline constexpr std::size_t shading_count = 13;

/// Which cameras see an item. What the light sees casts a shadow.
namespace seen_by {
inline constexpr unsigned eyes = 1;
inline constexpr unsigned light = 2;
inline constexpr unsigned third_person = 4;
/// Only a third-person camera that is in front of the mirror, so that its back never blocks the view.
inline constexpr unsigned third_person_in_front = 8;
inline constexpr unsigned mirror = 16; ///< Any camera, in its reflection.
inline constexpr unsigned onlooker = third_person | mirror;
inline constexpr unsigned viewers = eyes | onlooker;
inline constexpr unsigned all = viewers | light;
} // namespace seen_by

struct DrawItem {
    MeshId mesh = 0;
    glm::mat4 world_from_mesh{1};
    glm::vec3 colour{1}; ///< Linear.
    float glow = 0;      ///< Emission, as a fraction of a solid's colour.
    Shading shading = Shading::solid;
    unsigned cameras = seen_by::all;
    std::optional<std::uint32_t> first_joint; ///< Skins the mesh by DrawList::joints, from this one on.
    Skinning skinning = Skinning::linear;
    std::optional<MaterialId> material;       ///< For Shading::model.
    std::optional<std::uint32_t> first_morph; ///< Morphs the mesh by DrawList::morph_weights, from this one on.
    /// For a heat map of a skinned mesh: this joint's weight, from 0 to 1, becomes the texture's u coordinate.
    std::optional<std::uint32_t> weight_shown;
    glm::vec4 panel_part{0, 0, 1, 1}; ///< For Shading::panel: a corner and a size, from 0 to 1.
    glm::vec3 centre{0};              ///< In the world. Items whose material blends are drawn from far to near by it.

    /// Whether its vertices are computed anew for the frame.
    [[nodiscard]] bool is_posed() const { return first_joint || first_morph; }
};

/// Everything in one frame. Items are drawn in order, except that transparent ones come last.
struct DrawList {
    std::vector<DrawItem> items;
    std::vector<glm::mat4> joints; ///< Skinning matrices.
    std::vector<float> morph_weights;
    glm::vec3 shadow_centre{0}; ///< Shadows are cast by what is within `shadow_radius` of this.
    float shadow_radius = 1.5F;
    const Lighting* lighting = nullptr; ///< It must outlive the renderer, unchanged. Null is the studio's.
    float seconds = 0;                  ///< For materials whose textures move.

    /// Places one of the Bounds of an item's mesh.
    [[nodiscard]] glm::mat4 world_from_bounds(const DrawItem& item, const Bounds& box) const {
        return item.first_joint ? item.world_from_mesh * joints[*item.first_joint + box.joint] : item.world_from_mesh;
    }

    /// Keeps the memory, for the next frame.
    void clear() {
        items.clear();
        joints.clear();
        morph_weights.clear();
    }
};

} // namespace marionette::inline draw
