// The fields of a material, listed once for all that read or write them, and the materials of simpler formats.
#pragma once

#include <marionette/model.hpp>

#include <array>
#include <string_view>

namespace marionette::formats {

/// Calls `visit(our name, its name in VRMC_materials_mtoon, field)` for an MToon, which may be const. The extension
/// keeps `shading_shift_scale` inside its texture, so that has no second name.
template <typename AnyMToon, typename Visit>
void for_each_toon_field(AnyMToon& toon, const Visit& visit) {
    visit("shade_colour", "shadeColorFactor", toon.shade_colour);
    visit("shade_map", "shadeMultiplyTexture", toon.shade_map);
    visit("shading_shift", "shadingShiftFactor", toon.shading_shift);
    visit("shading_shift_map", "shadingShiftTexture", toon.shading_shift_map);
    visit("shading_shift_scale", "", toon.shading_shift_scale);
    visit("shading_toony", "shadingToonyFactor", toon.shading_toony);
    visit("gi_equalisation", "giEqualizationFactor", toon.gi_equalisation);
    visit("matcap_colour", "matcapFactor", toon.matcap_colour);
    visit("matcap_map", "matcapTexture", toon.matcap_map);
    visit("rim_colour", "parametricRimColorFactor", toon.rim_colour);
    visit("rim_map", "rimMultiplyTexture", toon.rim_map);
    visit("rim_lighting_mix", "rimLightingMixFactor", toon.rim_lighting_mix);
    visit("rim_fresnel_power", "parametricRimFresnelPowerFactor", toon.rim_fresnel_power);
    visit("rim_lift", "parametricRimLiftFactor", toon.rim_lift);
    visit("outline", "outlineWidthMode", toon.outline);
    visit("outline_width", "outlineWidthFactor", toon.outline_width);
    visit("outline_width_map", "outlineWidthMultiplyTexture", toon.outline_width_map);
    visit("outline_colour", "outlineColorFactor", toon.outline_colour);
    visit("outline_lighting_mix", "outlineLightingMixFactor", toon.outline_lighting_mix);
    visit("u_scroll", "uvAnimationScrollXSpeedFactor", toon.uv_scroll.x);
    visit("v_scroll", "uvAnimationScrollYSpeedFactor", toon.uv_scroll.y);
    visit("uv_rotation", "uvAnimationRotationSpeedFactor", toon.uv_rotation);
    visit("uv_mask_map", "uvAnimationMaskTexture", toon.uv_mask_map);
    visit("writes_depth", "transparentWithZWrite", toon.writes_depth);
    visit("queue_offset", "renderQueueOffsetNumber", toon.queue_offset);
}

/// The same for a Material, but for `mtoon`, with our names only.
template <typename AnyMaterial, typename Visit>
void for_each_material_field(AnyMaterial& material, const Visit& visit) {
    visit("name", material.name);
    visit("base_sampler", material.base_sampler);
    visit("alpha", material.alpha);
    visit("alpha_mode", material.alpha_mode);
    visit("alpha_cutoff", material.alpha_cutoff);
    visit("double_sided", material.double_sided);
    visit("unlit", material.unlit);
    visit("metallic", material.metallic);
    visit("roughness", material.roughness);
    visit("metallic_roughness_map", material.metallic_roughness_map);
    visit("normal_map", material.normal_map);
    visit("normal_scale", material.normal_scale);
    visit("occlusion_map", material.occlusion_map);
    visit("occlusion_strength", material.occlusion_strength);
    visit("emissive", material.emissive);
    visit("emissive_map", material.emissive_map);
}

inline constexpr int max_queue_offset = 9;

/// Whether the mesh has the coordinates that each map of the part's material follows. A matcap follows none.
[[nodiscard]] inline bool has_uvs_for_maps(const Part& part) {
    bool has_all = true;
    if (const std::optional<Material>& material = part.material) {
        for_each_map(*material, [&](const std::optional<TextureMap>& map) {
            const bool is_matcap = material->mtoon && &map == &material->mtoon->matcap_map;
            if (map && (map->second_uvs ? part.mesh.second_uvs.empty() : part.mesh.uvs.empty() && !is_matcap)) {
                has_all = false;
            }
        });
    }
    return has_all;
}

/// The Material that looks like having none: matte and double-sided, with holes if it has a texture.
[[nodiscard]] inline Material plain_material(bool is_textured) {
    return {.alpha_mode = is_textured ? AlphaMode::mask : AlphaMode::opaque,
            .alpha_cutoff = is_textured ? 0.25F : Material{}.alpha_cutoff,
            .double_sided = true,
            .metallic = 0};
}

/// For formats that say no more than this. Nothing if it would be plain. An opacity of 0 counts as 1, since exporters
/// disagree on which end is opaque, and nobody means a mesh to be invisible.
[[nodiscard]] inline std::optional<Material> matte_material(std::string name, bool is_textured, float opacity,
                                                            std::optional<std::size_t> normal_map) {
    const bool is_blended = opacity > 0 && opacity < 1;
    if (!is_blended && !normal_map) {
        return std::nullopt;
    }
    Material material = plain_material(is_textured);
    material.name = std::move(name);
    if (is_blended) {
        material.alpha = opacity;
        material.alpha_mode = AlphaMode::blend;
    }
    if (normal_map) {
        material.normal_map = TextureMap{*normal_map};
    }
    return material;
}

} // namespace marionette::formats
