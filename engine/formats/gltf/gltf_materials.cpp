#include "engine/formats/gltf/gltf_materials.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/material_fields.hpp"

#include <fmt/format.h>

namespace marionette::formats {
namespace {

using tinygltf::Value;

float as_float(double number) {
    constexpr double largest = 1e15; // So that the product of two is a float too.
    return static_cast<float>(std::clamp(number, -largest, largest));
}

float as_share(double number) {
    return static_cast<float>(std::clamp(number, 0.0, 1.0));
}

glm::vec3 colour_in(const std::vector<double>& numbers, const glm::vec3& absent) {
    return numbers.size() < 3 ? absent : glm::vec3(as_float(numbers[0]), as_float(numbers[1]), as_float(numbers[2]));
}

template <typename Enum, typename Spellings, typename Spelling>
Enum choice_of(const Spellings& spellings, const Spelling& spelling) {
    const auto found = std::find(spellings.begin(), spellings.end(), spelling);
    return static_cast<Enum>(found == spellings.end() ? 0 : found - spellings.begin());
}

Sampler sampler_of(const tinygltf::Sampler& source) {
    Sampler sampler{choice_of<Wrap>(gltf_wraps, source.wrapS), choice_of<Wrap>(gltf_wraps, source.wrapT)};
    const auto is_any = [&](int first, int second) { return source.minFilter == first || source.minFilter == second; };
    if (source.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) {
        sampler.magnify = Filter::nearest;
    }
    if (source.minFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ||
        is_any(TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST, TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR)) {
        sampler.minify = Filter::nearest;
    }
    if (is_any(TINYGLTF_TEXTURE_FILTER_NEAREST, TINYGLTF_TEXTURE_FILTER_LINEAR)) {
        sampler.mipmaps.reset();
    } else if (is_any(TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST, TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST)) {
        sampler.mipmaps = Filter::nearest;
    }
    return sampler;
}

UvSource uv_source_of(int set, const Value& transform) {
    const auto pair = [&](const char* name, double absent) {
        const std::vector<double> numbers = numbers_in(member(transform, name));
        return numbers.size() == 2 ? glm::dvec2(as_float(numbers[0]), as_float(numbers[1])) : glm::dvec2(absent);
    };
    const glm::dvec2 scale = pair("scale", 1);
    const double angle = number_in(transform, "rotation", 0);
    const glm::dmat2 turn{std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)};
    const int own_set = index_in(transform, "texCoord");
    return {own_set >= 0 ? own_set : set, turn * glm::dmat2{scale.x, 0, 0, scale.y}, pair("offset", 0)};
}

/// tinygltf takes a data URI of a type that it does not know, such as WebP, for the name of a file.
Result<Texture> decode_data_uri(const std::string& uri, const std::string& name) {
    std::vector<unsigned char> bytes;
    std::string type;
    const std::size_t start = std::min(uri.find(";base64,"), uri.size());
    if (!tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream" + uri.substr(start), 0, false)) {
        return Error{"its data URI is not base64"};
    }
    return decode_texture(bytes, name);
}

/// Clear glass still reflects, and with blending only what is opaque does.
void approximate_transmission(const Value& transmission, Material& material) {
    constexpr float most_see_through = 0.75F;
    if (const float share = as_share(number_in(transmission, "transmissionFactor", 0)) * (1 - material.metallic);
        share > 0) {
        material.alpha =
            (material.alpha_mode == AlphaMode::opaque ? 1 : material.alpha) * (1 - most_see_through * share);
        material.alpha_mode = AlphaMode::blend;
    }
}

} // namespace

/// glTF's `textureInfo`, which tinygltf has as one of three structs, or inside an extension as a Value.
struct GltfMaterials::TextureUse {
    template <typename Info>
    TextureUse(const Info& info)
        : texture(info.index), uvs(uv_source_of(info.texCoord, extension(info.extensions, "KHR_texture_transform"))) {}

    TextureUse(const Value& info)
        : texture(index_in(info, "index")),
          uvs(uv_source_of(std::max(index_in(info, "texCoord"), 0),
                           member(member(info, "extensions"), "KHR_texture_transform"))) {}

    int texture;
    UvSource uvs;
};

std::optional<std::size_t> GltfMaterials::texture_at(int index) {
    const tinygltf::Texture& texture = item_at(gltf_.textures, index, "texture");
    const int source =
        texture.source >= 0 ? texture.source : index_in(extension(texture.extensions, "EXT_texture_webp"), "source");
    if (source < 0) {
        return cache_.find(std::to_string(index), [&] {
            return Error{"it is not PNG, JPEG or WebP" +
                         (texture.extensions.empty() ? "" : ", but " + shortened(texture.extensions.begin()->first))};
        });
    }
    const tinygltf::Image& image = item_at(gltf_.images, source, "image");
    const bool is_inline = image.uri.starts_with("data:");
    const std::string name = image.uri.empty() || is_inline ? fmt::format("image {}", source) : image.uri;
    return cache_.find(name, [&]() -> Result<Texture> {
        if (image.bufferView >= 0) {
            return decode_texture(bytes_of_view(gltf_, image.bufferView), name);
        }
        if (is_inline) {
            return decode_data_uri(image.uri, name);
        }
        return image.image.empty() ? Error{"there is no such file inside the model's folder"}
                                   : decode_texture(image.image, name);
    });
}

std::optional<TextureMap> GltfMaterials::map_of(const TextureUse& use, bool follows_uvs) {
    if (use.texture < 0) {
        return std::nullopt;
    }
    const auto source = static_cast<std::size_t>(std::ranges::find(sources_, use.uvs) - sources_.begin());
    if (follows_uvs && !primitive_->attributes.contains(fmt::format("TEXCOORD_{}", use.uvs.set))) {
        warnings_.insert(fmt::format("a texture is left out of a mesh that has no TEXCOORD_{}", use.uvs.set));
        return std::nullopt;
    }
    if (follows_uvs && source == 2) {
        warnings_.insert("a texture is left out, as it needs a third set or transform of texture coordinates");
        return std::nullopt;
    }
    const std::optional<std::size_t> texture = texture_at(use.texture);
    if (!texture) {
        return std::nullopt;
    }
    if (follows_uvs && source == sources_.size()) {
        sources_.push_back(use.uvs);
    }
    const int sampler = gltf_.textures[use.texture].sampler;
    return TextureMap{*texture, sampler < 0 ? Sampler{} : sampler_of(item_at(gltf_.samplers, sampler, "sampler")),
                      follows_uvs && source == 1};
}

void GltfMaterials::read_base(const tinygltf::Material& source, Part& part, Material& material) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    const Value& glossy = extension(source.extensions, "KHR_materials_pbrSpecularGlossiness");
    // A textured fallback is the author's own conversion, which is better than ours.
    const bool is_glossy = glossy.IsObject() && pbr.baseColorTexture.index < 0;
    const std::vector<double> factor = is_glossy ? numbers_in(member(glossy, "diffuseFactor")) : pbr.baseColorFactor;
    part.colour = colour_in(factor, glm::vec3(1));
    material.alpha = factor.size() == 4 ? as_share(factor[3]) : 1;
    if (const std::optional<TextureMap> base =
            is_glossy ? map_of(member(glossy, "diffuseTexture")) : map_of(pbr.baseColorTexture)) {
        part.texture = base->texture;
        material.base_sampler = base->sampler;
    }
    if (is_glossy) {
        constexpr double usual_texel = 0.5;
        const bool has_map = member(glossy, "specularGlossinessTexture").IsObject();
        material.metallic = 0;
        material.roughness = 1 - as_share(number_in(glossy, "glossinessFactor", 1) * (has_map ? usual_texel : 1));
        warnings_.insert("of KHR_materials_pbrSpecularGlossiness, the specular colour and texture are left out");
    } else {
        material.metallic = as_share(pbr.metallicFactor);
        material.roughness = as_share(pbr.roughnessFactor);
        material.metallic_roughness_map = map_of(pbr.metallicRoughnessTexture);
    }
}

MToon GltfMaterials::toon_of(const Value& fields) {
    MToon toon;
    for_each_toon_field(toon, [&]<typename Field>(const char* /*ours*/, std::string_view name, Field& field) {
        const Value& given = member(fields, name);
        if constexpr (std::is_same_v<Field, float>) {
            field = as_float(number_in(fields, name, field));
        } else if constexpr (std::is_same_v<Field, glm::vec3>) {
            field = colour_in(numbers_in(given), field);
        } else if constexpr (std::is_same_v<Field, bool>) {
            field = given.IsBool() && given.Get<bool>();
        } else if constexpr (std::is_same_v<Field, int>) {
            field =
                static_cast<int>(std::clamp<double>(number_in(fields, name, 0), -max_queue_offset, max_queue_offset));
        } else if constexpr (std::is_same_v<Field, OutlineMode>) {
            field = choice_of<OutlineMode>(gltf_outline_modes, given.Get<std::string>());
        } else {
            field = map_of(given, /*follows_uvs=*/&field != &toon.matcap_map);
        }
    });
    toon.shading_shift_scale = as_float(number_in(member(fields, "shadingShiftTexture"), "scale", 1));
    if (!sources_.empty()) { // MToon scrolls before the texture's transform, which our coordinates have had already.
        toon.uv_scroll = sources_.front().linear * glm::dvec2(toon.uv_scroll);
    }
    return toon;
}

Material GltfMaterials::material_of(const tinygltf::Material& source, Part& part) {
    Material material{.name = source.name,
                      .alpha_mode = choice_of<AlphaMode>(gltf_alpha_modes, source.alphaMode),
                      .alpha_cutoff = as_float(source.alphaCutoff),
                      .double_sided = source.doubleSided,
                      .unlit = source.extensions.contains("KHR_materials_unlit"),
                      .normal_scale = as_float(source.normalTexture.scale),
                      .occlusion_strength = as_share(source.occlusionTexture.strength)};
    read_base(source, part, material);
    material.normal_map = map_of(source.normalTexture);
    material.emissive_map = map_of(source.emissiveTexture);
    material.occlusion_map = map_of(source.occlusionTexture);
    const double older_strength =
        number_in(extension(source.extensions, "VRMC_materials_hdr_emissiveMultiplier"), "emissiveMultiplier", 1);
    material.emissive = colour_in(source.emissiveFactor, glm::vec3(0)) *
                        as_float(number_in(extension(source.extensions, "KHR_materials_emissive_strength"),
                                           "emissiveStrength", older_strength));
    approximate_transmission(extension(source.extensions, "KHR_materials_transmission"), material);
    if (const Value& toon = extension(source.extensions, "VRMC_materials_mtoon"); toon.IsObject()) {
        material.mtoon = toon_of(toon);
    }
    return material;
}

std::vector<UvSource> GltfMaterials::paint(const tinygltf::Primitive& primitive, Part& part) {
    primitive_ = &primitive;
    sources_.clear();
    if (primitive.material >= 0) {
        const tinygltf::Material& source = item_at(gltf_.materials, primitive.material, "material");
        part.material = within("materials", primitive.material, [&] { return material_of(source, part); });
    }
    return sources_;
}

} // namespace marionette::formats
