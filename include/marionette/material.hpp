// How a surface looks: glTF's metallic-roughness material, and VRM's MToon.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace marionette {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };
enum class Filter : std::uint8_t { linear, nearest };

struct Sampler {
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    std::optional<Filter> mipmaps = Filter::linear; ///< Between mip levels. Without it, only the first is used.

    auto operator<=>(const Sampler&) const = default;
};

/// A texture as a material uses it.
struct TextureMap {
    std::size_t texture = 0; ///< An index into Model::textures.
    Sampler sampler;
    bool second_uvs = false; ///< It follows Mesh::second_uvs, and not Mesh::uvs.

    bool operator==(const TextureMap&) const = default;
};

enum class AlphaMode : std::uint8_t {
    opaque, ///< Alpha is ignored.
    mask,   ///< There is a hole wherever alpha is below the cutoff.
    blend,
};

enum class OutlineMode : std::uint8_t {
    none,
    world,  ///< The width is in the mesh's metres.
    screen, ///< The width is a fraction of the view's height.
};

/// Toon shading, with the meanings and defaults of VRMC_materials_mtoon 1.0. Colours are linear.
struct MToon {
    glm::vec3 shade_colour{0};
    std::optional<TextureMap> shade_map;
    float shading_shift = 0;
    std::optional<TextureMap> shading_shift_map; ///< Its red, times the scale, is added to the shift.
    float shading_shift_scale = 1;
    float shading_toony = 0.9F;
    float gi_equalisation = 0.9F;

    glm::vec3 matcap_colour{1};
    std::optional<TextureMap> matcap_map;
    glm::vec3 rim_colour{0};
    std::optional<TextureMap> rim_map; ///< It multiplies the rim and the matcap.
    float rim_lighting_mix = 1;
    float rim_fresnel_power = 5;
    float rim_lift = 0;

    OutlineMode outline = OutlineMode::none;
    float outline_width = 0;
    std::optional<TextureMap> outline_width_map; ///< Its green multiplies the width.
    glm::vec3 outline_colour{0};
    float outline_lighting_mix = 1;

    glm::vec2 uv_scroll{0};                ///< A second.
    float uv_rotation = 0;                 ///< Radians a second.
    std::optional<TextureMap> uv_mask_map; ///< Its blue multiplies both speeds.

    bool writes_depth = false; ///< Even when blended.
    int queue_offset = 0;      ///< From -9 to 9. Blended parts with a lower one are drawn first.

    bool operator==(const MToon&) const = default;
};

/// All of a glTF material but its base colour and texture, which are `Part::colour` and `Part::texture`. The meanings
/// and defaults are glTF's. Base colour, emissive, shade, matcap and rim maps hold sRGB; the others are linear.
struct Material {
    std::string name;
    Sampler base_sampler;
    float alpha = 1; ///< Of the base colour.
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false; ///< With `mtoon`, it is only what programs without MToon fall back on.

    float metallic = 1;
    float roughness = 1;
    std::optional<TextureMap> metallic_roughness_map; ///< Roughness in green, and metalness in blue.
    std::optional<TextureMap> normal_map;
    float normal_scale = 1;
    std::optional<TextureMap> occlusion_map; ///< In red.
    float occlusion_strength = 1;
    glm::vec3 emissive{0}; ///< Linear. It includes KHR_materials_emissive_strength, so it may exceed 1.
    std::optional<TextureMap> emissive_map;

    std::optional<MToon> mtoon;

    bool operator==(const Material&) const = default;
};

/// Calls `visit` with each `std::optional<TextureMap>` of a Material, which may be const.
template <typename AnyMaterial, typename Visit>
void for_each_map(AnyMaterial& material, const Visit& visit) {
    for (auto* map :
         {&material.metallic_roughness_map, &material.normal_map, &material.occlusion_map, &material.emissive_map}) {
        visit(*map);
    }
    if (auto& toon = material.mtoon) {
        for (auto* map : {&toon->shade_map, &toon->shading_shift_map, &toon->matcap_map, &toon->rim_map,
                          &toon->outline_width_map, &toon->uv_mask_map}) {
            visit(*map);
        }
    }
}

} // namespace marionette
