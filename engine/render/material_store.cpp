#include "engine/render/material_store.hpp"

#include "engine/render/material_features.hpp"

#include <cstring>

namespace marionette::render {
namespace {

constexpr std::size_t slot_bytes = 256; // The coarsest alignment that a driver may ask of a uniform buffer.
constexpr std::size_t slots_a_page = 256;

/// As in shaders/material.glsl.
struct GpuMaterial {
    glm::vec3 emissive;
    float alpha;
    glm::vec3 shade;
    float alpha_cutoff;
    glm::vec3 matcap;
    float normal_scale;
    glm::vec3 rim;
    float metallic;
    glm::vec3 outline;
    float roughness;
    glm::vec3 uv_speed;
    float occlusion_strength;
    glm::vec4 toon_shading;
    glm::vec4 rim_and_outline;
    glm::vec2 outline_widths;
    std::uint32_t on_second_uvs;
};

GpuMaterial numbers_of(const Material& material, std::uint32_t on_second_uvs) {
    const MToon toon = material.mtoon.value_or(MToon{});
    return {material.emissive,
            material.alpha,
            toon.shade_colour,
            material.alpha_cutoff,
            toon.matcap_colour,
            material.normal_scale,
            toon.rim_colour,
            material.metallic,
            toon.outline_colour,
            material.roughness,
            {toon.uv_scroll, toon.uv_rotation},
            material.occlusion_strength,
            {toon.shading_shift, toon.shading_shift_scale, toon.shading_toony, toon.gi_equalisation},
            {toon.rim_lighting_mix, toon.rim_fresnel_power, toon.rim_lift, toon.outline_lighting_mix},
            toon.outline_width * (toon.outline == OutlineMode::world ? glm::vec2(1, 0) : glm::vec2(0, 1)),
            on_second_uvs};
}

/// In the order of their bindings.
std::array<std::optional<TextureMap>, binding::map_count> maps_of(const MaterialAsset& asset) {
    const Material& material = asset.material;
    const auto base = asset.base ? std::optional(TextureMap{*asset.base, material.base_sampler}) : std::nullopt;
    if (const std::optional<MToon>& toon = material.mtoon) {
        return {base,
                material.normal_map,
                material.emissive_map,
                toon->shade_map,
                toon->shading_shift_map,
                toon->matcap_map,
                toon->rim_map,
                toon->outline_width_map,
                toon->uv_mask_map};
    }
    return {base, material.normal_map, material.emissive_map, material.metallic_roughness_map, material.occlusion_map};
}

std::uint32_t features_without_maps(const MaterialAsset& asset) {
    const Material& material = asset.material;
    const std::optional<MToon>& toon = material.mtoon;
    const auto bit = [](bool wanted, std::uint32_t feature) { return wanted ? feature : 0; };
    return bit(toon.has_value(), feature::toon) | bit(material.unlit && !toon, feature::unlit) |
           bit(toon && (toon->uv_scroll != glm::vec2(0) || toon->uv_rotation != 0), feature::uv_motion) |
           bit(material.alpha_mode == AlphaMode::mask, feature::masked) |
           bit(material.alpha_mode == AlphaMode::blend, feature::blended) |
           bit(asset.faces_viewer, feature::faces_viewer);
}

} // namespace

void MaterialStore::update(const GpuLibrary& library, const DrawList& list) {
    const std::span assets = library.materials();
    bound_.resize(assets.size());
    for (MaterialId id = 0; id < assets.size(); ++id) {
        if (bound_[id] && bound_[id]->asset != assets[id]) {
            bound_[id].reset();
        }
    }
    for (const DrawItem& item : list.items) {
        if (item.material && !bound_[*item.material]) {
            bound_[*item.material] = bind(library, *item.material);
        }
    }
}

MaterialStore::Bound MaterialStore::bind(const GpuLibrary& library, MaterialId id) {
    const std::shared_ptr<const MaterialAsset>& asset = library.materials()[id];
    Bound bound{asset, features_without_maps(*asset), make_bindings_()};
    std::uint32_t on_second_uvs = 0;
    const auto maps = maps_of(*asset);
    for (std::uint32_t slot = 0; slot < maps.size(); ++slot) {
        const std::optional<TextureMap>& map = maps[slot];
        bound.bindings.set(binding::first_map + slot,
                           library.view(map ? std::optional<TextureId>(map->texture) : std::nullopt),
                           sampler_for(map ? map->sampler : Sampler{}));
        bound.features |= map ? 1U << slot : 0;
        on_second_uvs |= map && map->second_uvs ? 1U << slot : 0;
    }
    while (pages_.size() <= id / slots_a_page) {
        pages_.emplace_back(gpu_, slots_a_page * slot_bytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                            gpu::Placement::upload);
    }
    const gpu::Buffer& page = pages_[id / slots_a_page];
    const std::size_t offset = id % slots_a_page * slot_bytes;
    const GpuMaterial numbers = numbers_of(asset->material, on_second_uvs);
    std::memcpy(&page.mapped<std::byte>()[offset], &numbers, sizeof numbers);
    bound.bindings.set(binding::material, page, offset, slot_bytes);
    return bound;
}

VkSampler MaterialStore::sampler_for(const Sampler& sampler) {
    gpu::Owned<VkSampler>& made = samplers_[sampler];
    if (made == VK_NULL_HANDLE) {
        made = gpu::make_sampler(gpu_, sampler);
    }
    return made;
}

} // namespace marionette::render
