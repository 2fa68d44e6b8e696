#include "engine/formats/gltf/gltf_builder.hpp"

#include "engine/formats/gltf/gltf_materials.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/material_fields.hpp"

namespace marionette::formats {
namespace {

using tinygltf::Value;

tinygltf::Sampler gltf_sampler(const Sampler& sampler) {
    const bool is_nearest = sampler.minify == Filter::nearest;
    tinygltf::Sampler made;
    made.wrapS = gltf_wraps[static_cast<std::size_t>(sampler.wrap_u)];
    made.wrapT = gltf_wraps[static_cast<std::size_t>(sampler.wrap_v)];
    made.magFilter =
        sampler.magnify == Filter::nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
    if (!sampler.mipmaps) {
        made.minFilter = is_nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
    } else if (sampler.mipmaps == Filter::nearest) {
        made.minFilter =
            is_nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST;
    } else {
        made.minFilter =
            is_nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR : TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    }
    return made;
}

bool has_transparency(const Texture& texture) {
    for (std::size_t alpha = 3; alpha < texture.pixels.size(); alpha += 4) {
        if (texture.pixels[alpha] != std::numeric_limits<std::uint8_t>::max()) {
            return true;
        }
    }
    return false;
}

class MaterialWriter {
public:
    explicit MaterialWriter(GltfBuilder& builder) : builder_(builder), gltf_(builder.gltf) {}

    int add(const Part& part, const Material& material) {
        tinygltf::Material made;
        made.name = valid_utf8(material.name);
        made.alphaMode = gltf_alpha_modes[static_cast<std::size_t>(material.alpha_mode)];
        if (material.alpha_mode == AlphaMode::mask) {
            made.alphaCutoff = material.alpha_cutoff;
        }
        made.doubleSided = material.double_sided;
        tinygltf::PbrMetallicRoughness& pbr = made.pbrMetallicRoughness;
        pbr.baseColorFactor = {part.colour.x, part.colour.y, part.colour.z, material.alpha};
        if (part.texture) {
            pbr.baseColorTexture.index = texture_for({*part.texture, material.base_sampler});
        }
        pbr.metallicFactor = material.metallic;
        pbr.roughnessFactor = material.roughness;
        set_texture(pbr.metallicRoughnessTexture, material.metallic_roughness_map);
        set_texture(made.normalTexture, material.normal_map);
        made.normalTexture.scale = material.normal_scale;
        set_texture(made.occlusionTexture, material.occlusion_map);
        made.occlusionTexture.strength = material.occlusion_strength;
        set_texture(made.emissiveTexture, material.emissive_map);
        const glm::dvec3 glow = material.emissive;
        const double strength = std::max({glow.r, glow.g, glow.b, 1.0});
        made.emissiveFactor = {glow.r / strength, glow.g / strength, glow.b / strength};
        if (strength > 1) {
            builder_.add_extension(made.extensions, "KHR_materials_emissive_strength",
                                   {{"emissiveStrength", Value(strength)}});
        }
        if (material.unlit) {
            builder_.add_extension(made.extensions, "KHR_materials_unlit", {});
        }
        if (material.mtoon) {
            builder_.add_extension(made.extensions, "VRMC_materials_mtoon", toon_fields(*material.mtoon));
        }
        return push(gltf_.materials, std::move(made));
    }

private:
    /// glTF's texture is an image with a sampler.
    int texture_for(const TextureMap& map) {
        const auto [sampler, is_new_sampler] = samplers_.try_emplace(map.sampler, -1);
        if (is_new_sampler && map.sampler != Sampler{}) {
            sampler->second = push(gltf_.samplers, gltf_sampler(map.sampler));
        }
        const auto [texture, is_new] = textures_.try_emplace({map.texture, sampler->second});
        if (is_new) {
            tinygltf::Texture made;
            made.source = static_cast<int>(map.texture);
            made.sampler = sampler->second;
            texture->second = push(gltf_.textures, std::move(made));
        }
        return texture->second;
    }

    template <typename Info>
    void set_texture(Info& info, const std::optional<TextureMap>& map) {
        if (map) {
            info.index = texture_for(*map);
            info.texCoord = map->second_uvs ? 1 : 0;
        }
    }

    Value::Object toon_fields(const MToon& toon) {
        Value::Object fields{{"specVersion", Value(std::string("1.0"))}};
        for_each_toon_field(toon, [&]<typename Field>(const char* /*ours*/, const char* name, const Field& field) {
            if constexpr (std::is_same_v<Field, glm::vec3>) {
                fields[name] = list_of({field.r, field.g, field.b});
            } else if constexpr (std::is_same_v<Field, OutlineMode>) {
                fields[name] = Value(std::string(gltf_outline_modes[static_cast<std::size_t>(field)]));
            } else if constexpr (std::is_arithmetic_v<Field>) {
                fields[name] = Value(field);
            } else if (field) {
                fields[name] = Value(Value::Object{{"index", Value(texture_for(*field))},
                                                   {"texCoord", Value(field->second_uvs ? 1 : 0)}});
            }
        });
        fields.erase("");
        if (toon.shading_shift_map) {
            fields["shadingShiftTexture"].Get<Value::Object>()["scale"] = Value(toon.shading_shift_scale);
        }
        return fields;
    }

    GltfBuilder& builder_;
    tinygltf::Model& gltf_;
    std::map<Sampler, int> samplers_;
    std::map<std::pair<std::size_t, int>, int> textures_; ///< By image and sampler.
};

} // namespace

std::vector<int> add_materials(const Model& model, GltfBuilder& builder) {
    std::vector<bool> is_transparent;
    for (const Texture& texture : model.textures) {
        tinygltf::Image image;
        image.mimeType = "image/png";
        image.bufferView = builder.add_view(encode_png(texture));
        builder.gltf.images.push_back(std::move(image));
        is_transparent.push_back(has_transparency(texture));
    }
    MaterialWriter writer(builder);
    std::vector<int> indices;
    std::map<std::string, std::size_t> part_by_name; // Parts share a material that has a name.
    for (const Part& part : model.parts) {
        const Material material = part.material.value_or(plain_material(part.texture && is_transparent[*part.texture]));
        const auto [named, is_new] = part_by_name.try_emplace(material.name, indices.size());
        const Part& other = model.parts[named->second];
        const bool is_shared = !is_new && !material.name.empty() && other.material == part.material &&
                               other.colour == part.colour && other.texture == part.texture;
        indices.push_back(is_shared ? indices[named->second] : writer.add(part, material));
    }
    return indices;
}

} // namespace marionette::formats
