#include "app/scenery/model_materials.hpp"

#include <algorithm>

namespace marionette::scenery {
namespace {

/// Adds each of a model's textures once for each way in which it is read.
class TextureIds {
public:
    TextureIds(const Model& model, MeshLease& lease) : model_(model), lease_(lease) {}

    TextureId find(std::size_t texture, Encoding encoding) {
        const auto [entry, is_new] = ids_.try_emplace({texture, encoding});
        if (is_new) {
            entry->second = lease_.add_texture(model_.textures[texture], encoding);
        }
        return entry->second;
    }

private:
    const Model& model_;
    MeshLease& lease_;
    std::map<std::pair<std::size_t, Encoding>, TextureId> ids_;
};

bool holds_colour(const Material& material, const std::optional<TextureMap>& map) {
    const std::optional<MToon>& toon = material.mtoon;
    return &map == &material.emissive_map ||
           (toon && (&map == &toon->shade_map || &map == &toon->matcap_map || &map == &toon->rim_map));
}

std::optional<MaterialAsset> asset_of(const Part& part, TextureIds& textures) {
    const auto base = part.texture && !part.mesh.uvs.empty()
                          ? std::optional(textures.find(*part.texture, Encoding::srgb))
                          : std::nullopt;
    if (!part.material) {
        return base || !part.mesh.colours.empty() ? std::optional(plain_material(base)) : std::nullopt;
    }
    MaterialAsset asset{*part.material, base};
    for_each_map(asset.material, [&](std::optional<TextureMap>& map) {
        if (map) {
            map->texture =
                textures.find(map->texture, holds_colour(asset.material, map) ? Encoding::srgb : Encoding::linear);
        }
    });
    return asset;
}

} // namespace

MaterialAsset plain_material(std::optional<TextureId> base) {
    return {{.alpha_mode = base ? AlphaMode::mask : AlphaMode::opaque,
             .alpha_cutoff = 0.25F,
             .double_sided = true,
             .metallic = 0,
             .roughness = 0.6F},
            base,
            /*faces_viewer=*/true};
}

std::vector<std::optional<MaterialId>> add_materials(const Model& model, MeshLease& lease) {
    constexpr std::size_t remembered = 64; // Enough to find repeats, and keeps a file of many thousands quick.
    TextureIds textures(model, lease);
    std::vector<std::pair<MaterialAsset, MaterialId>> added;
    std::vector<std::optional<MaterialId>> ids;
    for (const Part& part : model.parts) {
        const std::optional<MaterialAsset> asset = asset_of(part, textures);
        const std::span recent = std::span(added).last(std::min(added.size(), remembered));
        const auto same = std::ranges::find_if(recent, [&](const auto& each) { return each.first == asset; });
        if (!asset) {
            ids.emplace_back();
        } else if (same != recent.end()) {
            ids.emplace_back(same->second);
        } else {
            ids.emplace_back(added.emplace_back(*asset, lease.add_material(*asset)).second);
        }
    }
    return ids;
}

} // namespace marionette::scenery
