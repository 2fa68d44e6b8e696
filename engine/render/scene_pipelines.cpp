#include "engine/render/scene_pipelines.hpp"

#include "engine/render/material_features.hpp"

#include <algorithm>

namespace marionette::render {
namespace embedded {
extern const gpu::Spirv scene_vert;
extern const gpu::Spirv scene_frag;
extern const gpu::Spirv baked_vert;
extern const gpu::Spirv baked_frag;
extern const gpu::Spirv depth_vert;
extern const gpu::Spirv far_vert;
extern const gpu::Spirv material_vert;
extern const gpu::Spirv pbr_frag;
extern const gpu::Spirv mtoon_frag;
extern const gpu::Spirv cutout_vert;
extern const gpu::Spirv cutout_frag;
} // namespace embedded
namespace {

constexpr VkFormat four_floats = VK_FORMAT_R32G32B32A32_SFLOAT;

/// Those of these locations in the shaders. The validation layer warns of any that a shader does not read.
template <std::uint32_t... Locations>
std::span<const VkVertexInputAttributeDescription> attributes() {
    constexpr std::array<VkVertexInputAttributeDescription, 10> all{{
        {0, 0, four_floats, offsetof(GpuVertex, position)},
        {1, 0, four_floats, offsetof(GpuVertex, normal)},
        {2, 1, four_floats, 0 * sizeof(glm::vec4)},
        {3, 1, four_floats, 1 * sizeof(glm::vec4)},
        {4, 1, four_floats, 2 * sizeof(glm::vec4)},
        {5, 1, four_floats, 3 * sizeof(glm::vec4)},
        {6, 1, four_floats, offsetof(GpuInstanceData, colour_and_glow)},
        {7, 2, four_floats, offsetof(GpuDetail, tangent)},
        {8, 2, VK_FORMAT_R16G16B16A16_SFLOAT, offsetof(GpuDetail, colour)},
        {9, 2, VK_FORMAT_R32G32_SFLOAT, offsetof(GpuDetail, second_uv)},
    }};
    static constexpr std::array<VkVertexInputAttributeDescription, sizeof...(Locations)> chosen{all[Locations]...};
    return chosen;
}

bool is_blended(Shading shading) {
    return shading == Shading::panel || shading == Shading::ghost || shading == Shading::contact;
}

PipelineKey shadow_key(const Material* material, std::uint32_t features, bool clockwise) {
    constexpr std::uint32_t see_through = feature::masked | feature::blended;
    constexpr std::uint32_t for_alpha =
        see_through | feature::base_map | feature::details | feature::uv_motion | feature::uv_mask_map | feature::toon;
    return {.features = (features & see_through) != 0 ? std::optional(features & for_alpha) : std::nullopt,
            .sides = material != nullptr && material->double_sided ? gpu::Sides::both : gpu::Sides::front,
            .clockwise = clockwise};
}

Layers material_layers(const Material& material, std::uint32_t features, bool clockwise) {
    const bool blended = (features & feature::blended) != 0;
    const std::optional<MToon>& toon = material.mtoon;
    const PipelineKey surface{Shading::model, features, material.double_sided ? gpu::Sides::both : gpu::Sides::front,
                              clockwise, !blended || (toon && toon->writes_depth)};
    const auto with = [&](gpu::Sides sides, std::uint32_t more) {
        return PipelineKey{Shading::model, features | more, sides, clockwise, surface.writes_depth};
    };
    if (toon && toon->outline != OutlineMode::none && toon->outline_width > 0) {
        return {{surface, with(gpu::Sides::back, feature::outline)}, 2}; // The inside of a slightly larger copy.
    }
    if (blended && material.double_sided && !toon) {
        return {{with(gpu::Sides::back, 0), with(gpu::Sides::front, 0)}, 2}; // The far wall of a glass goes first.
    }
    return {{surface}};
}

Layers layers_for(Shading shading, const Material* material, std::uint32_t features, const View& view, bool clockwise) {
    if (!view.pass.has_colour()) {
        return {{shadow_key(material, features, clockwise)}};
    }
    if (material != nullptr) {
        return material_layers(*material, features, clockwise);
    }
    return {{{{.shading = shading,
               .sides = shading == Shading::model ? gpu::Sides::both : gpu::Sides::front,
               .clockwise = clockwise,
               .writes_depth = shading != Shading::contact}}}};
}

/// One of each kind that needs a pipeline of its own, with its features.
std::vector<std::pair<Material, std::uint32_t>> kinds_of_material() {
    std::vector<std::pair<Material, std::uint32_t>> kinds;
    for (const bool double_sided : {false, true}) {
        for (const std::uint32_t alpha : {0U, feature::masked, feature::blended}) {
            kinds.emplace_back(Material{.double_sided = double_sided}, alpha);
            for (const bool writes_depth : {false, true}) {
                const MToon toon{.outline = OutlineMode::world, .outline_width = 1, .writes_depth = writes_depth};
                kinds.emplace_back(Material{.double_sided = double_sided, .mtoon = toon}, alpha | feature::toon);
            }
        }
    }
    return kinds;
}

} // namespace

Layers layers_of(const Batch& batch, const View& view, bool reflected) {
    return layers_for(batch.first_item->shading, batch.material != nullptr ? &batch.material->asset->material : nullptr,
                      batch.features, view, reflected != batch.mirrored);
}

/// A shader that may discard keeps a GPU from rejecting hidden pixels early, so that is always decided beforehand.
std::uint32_t ScenePipelines::decided_features() const {
    return quality_.specialised ? ~0U : feature::masked | feature::blended | feature::outline | feature::toon;
}

VkPipeline ScenePipelines::find(const View& view, PipelineKey key) const {
    if (key.features) {
        *key.features &= decided_features();
    }
    constexpr std::size_t usual_count = 256; // Reserved, so that a pipeline made in mid-run allocates nothing.
    view.pipelines.reserve(usual_count);
    auto found = std::ranges::lower_bound(view.pipelines, key, {}, [](const auto& entry) { return entry.first; });
    if (found == view.pipelines.end() || found->first != key) {
        found = view.pipelines.emplace(found, key, make(view.pass, key));
    }
    return found->second;
}

VkPipeline ScenePipelines::depth_reset(const View& view) const {
    if (view.depth_reset == VK_NULL_HANDLE) {
        view.depth_reset =
            gpu::make_pipeline(gpu_, view.pass, layout_,
                               {.vertex_shader = embedded::far_vert, .sides = gpu::Sides::both, .always_passes = true});
    }
    return view.depth_reset;
}

void ScenePipelines::warm_up(const View& view) const {
    std::ignore = depth_reset(view);
    const auto make_all = [&](Shading shading, const Material* material, std::uint32_t features) {
        for (const bool clockwise : {false, true}) {
            for (const PipelineKey& key : layers_for(shading, material, features, view, clockwise)) {
                std::ignore = find(view, key);
            }
        }
    };
    for (std::size_t shading = 0; shading < shading_count; ++shading) {
        make_all(static_cast<Shading>(shading), nullptr, 0);
    }
    if (!quality_.specialised) {
        for (const auto& [material, features] : kinds_of_material()) {
            make_all(Shading::model, &material, features);
        }
    }
}

gpu::Owned<VkPipeline> ScenePipelines::make(const gpu::RenderPass& pass, const PipelineKey& key) const {
    const std::array constants{key.features.value_or(static_cast<std::uint32_t>(key.shading)),
                               quality_.fine_shading ? VK_TRUE : VK_FALSE, decided_features()};
    gpu::PipelineSpec spec{.constants = constants,
                           .vertex_stride = sizeof(GpuVertex),
                           .instance_stride = sizeof(GpuInstanceData),
                           .sides = key.sides,
                           .clockwise = key.clockwise,
                           .writes_depth = key.writes_depth};
    if (const std::optional<std::uint32_t> features = key.features) {
        const gpu::Spirv surface = (*features & feature::toon) != 0 ? embedded::mtoon_frag : embedded::pbr_frag;
        spec.vertex_shader = pass.has_colour() ? embedded::material_vert : embedded::cutout_vert;
        spec.fragment_shader = pass.has_colour() ? surface : embedded::cutout_frag;
        spec.detail_stride = sizeof(GpuDetail);
        spec.attributes =
            pass.has_colour() ? attributes<0, 1, 2, 3, 4, 5, 6, 7, 8, 9>() : attributes<0, 1, 2, 3, 4, 5, 8>();
        spec.blend = (*features & feature::blended) != 0;
    } else if (key.shading == Shading::baked || key.shading == Shading::backdrop) {
        spec.vertex_shader = embedded::baked_vert;
        spec.fragment_shader = embedded::baked_frag;
        spec.detail_stride = sizeof(GpuDetail);
        spec.attributes = attributes<0, 8>();
    } else if (pass.has_colour() && key.shading != Shading::mirror) {
        spec.vertex_shader = embedded::scene_vert;
        spec.fragment_shader = embedded::scene_frag;
        spec.attributes = attributes<0, 1, 2, 3, 4, 5, 6>();
        spec.blend = is_blended(key.shading);
    } else { // A mirror's glass needs only depth too.
        spec.vertex_shader = embedded::depth_vert;
        spec.attributes = attributes<0, 2, 3, 4, 5>();
    }
    return gpu::make_pipeline(gpu_, pass, layout_, spec);
}

} // namespace marionette::render
