// VRM 0.x keeps each material as the properties of a Unity shader. These become glTF and VRMC_materials_mtoon.
#include "engine/formats/vrm/vrm_reader.hpp"

#include "engine/formats/gltf/gltf_materials.hpp"
#include "engine/formats/image/colour.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/material_fields.hpp"

namespace marionette::formats {
namespace {

using tinygltf::Value;

/// In the order of MToon's `_BlendMode`.
enum class Blend { opaque, cutout, transparent, transparent_with_depth };

const std::map<std::string, Blend, std::less<>> unlit_shaders{
    {"VRM/UnlitTexture", Blend::opaque},
    {"VRM/UnlitCutout", Blend::cutout},
    {"VRM/UnlitTransparent", Blend::transparent},
    {"VRM/UnlitTransparentZWrite", Blend::transparent_with_depth}};

class Properties {
public:
    Properties(const Field& all, std::size_t texture_count) : all_(all), texture_count_(texture_count) {}

    [[nodiscard]] double number(std::string_view name, double absent) const {
        return all_["floatProperties"][name].number_or(absent);
    }

    [[nodiscard]] glm::dvec4 vector(std::string_view name, glm::dvec4 numbers) const {
        if (const Field field = all_["vectorProperties"][name]) {
            const std::vector<double> given = field.numbers();
            for (int slot = 0; slot < 4 && slot < std::ssize(given); ++slot) {
                numbers[slot] = given[slot];
            }
        }
        return numbers;
    }

    /// Linear.
    [[nodiscard]] glm::dvec3 colour(std::string_view name, const glm::dvec3& absent) const {
        return linear_from_srgb(glm::dvec3(vector(name, {absent, 1})));
    }

    /// -1 for none.
    [[nodiscard]] int texture(std::string_view name) const {
        const Field index = all_["textureProperties"][name];
        return index.number_or(-1) < 0 ? -1 : static_cast<int>(index.index(texture_count_));
    }

    /// The main texture's transform serves all. Unity's V runs upward.
    [[nodiscard]] tinygltf::ExtensionMap texture_transform() const {
        const glm::dvec4 tiling = vector("_MainTex", {0, 0, 1, 1});
        return {{"KHR_texture_transform", Value(Value::Object{{"offset", list_of({tiling.x, 1 - tiling.w - tiling.y})},
                                                              {"scale", list_of({tiling.z, tiling.w})}})}};
    }

    template <typename Info>
    void set_texture(std::string_view name, Info& info) const {
        info.index = texture(name);
        info.texCoord = 0;
        info.extensions = texture_transform();
    }

    [[nodiscard]] Value texture_info(std::string_view name) const {
        return Value(Value::Object{{"index", Value(texture(name))}, {"extensions", Value(texture_transform())}});
    }

    [[nodiscard]] Blend toon_blend() const {
        const Field keywords = all_["keywordMap"];
        const double by_keywords = keywords["_ALPHABLEND_ON"].flag_or(false)  ? (number("_ZWrite", 0) == 1 ? 3 : 2)
                                   : keywords["_ALPHATEST_ON"].flag_or(false) ? 1
                                                                              : 0;
        return static_cast<Blend>(static_cast<int>(std::clamp(number("_BlendMode", by_keywords), 0.0, 3.0)));
    }

private:
    Field all_;
    std::size_t texture_count_;
};

Value value_of(const glm::dvec3& colour) {
    return list_of({colour.r, colour.g, colour.b});
}

void migrate_base(const Properties& old, Blend blend, tinygltf::Material& material) {
    const glm::dvec3 colour = old.colour("_Color", glm::dvec3(1));
    material.pbrMetallicRoughness.baseColorFactor = {colour.r, colour.g, colour.b,
                                                     old.vector("_Color", glm::dvec4(1)).a};
    material.pbrMetallicRoughness.metallicFactor = 0;
    old.set_texture("_MainTex", material.pbrMetallicRoughness.baseColorTexture);
    material.alphaMode = gltf_alpha_modes[std::min(static_cast<int>(blend), 2)];
    material.alphaCutoff = old.number("_Cutoff", 0.5);
    material.extensions = {{"KHR_materials_unlit", Value(Value::Object())}};
}

Value::Object toon_fields(const Properties& old) {
    // Both versions ramp from shade to light over a range of N.L. 0.x gives its start; 1.0 its middle and its width.
    const double start = old.number("_ShadeShift", 0);
    const double end = std::lerp(1.0, start, old.number("_ShadeToony", 0.9));
    // 0.x has centimetres, or hundredths of half the view's height.
    const auto outline = static_cast<int>(std::clamp(old.number("_OutlineWidthMode", 0), 0.0, 2.0));
    const double width_unit = static_cast<OutlineMode>(outline) == OutlineMode::screen ? 0.005 : 0.01;
    const bool is_outline_lit = old.number("_OutlineColorMode", 0) == 1;
    return {{"shadeColorFactor", value_of(old.colour("_ShadeColor", {0.97, 0.81, 0.86}))},
            {"shadeMultiplyTexture", old.texture_info("_ShadeTexture")},
            {"shadingShiftFactor", Value(std::clamp(-(start + end) / 2, -1.0, 1.0))},
            {"shadingToonyFactor", Value(std::clamp(1 - (end - start) / 2, 0.0, 1.0))},
            {"giEqualizationFactor", Value(std::clamp(1 - old.number("_IndirectLightIntensity", 0.1), 0.0, 1.0))},
            {"matcapFactor", value_of(glm::dvec3(old.texture("_SphereAdd") < 0 ? 0 : 1))},
            {"matcapTexture", old.texture_info("_SphereAdd")},
            {"parametricRimColorFactor", value_of(old.colour("_RimColor", glm::dvec3(0)))},
            {"rimMultiplyTexture", old.texture_info("_RimTexture")},
            {"rimLightingMixFactor", Value(old.number("_RimLightingMix", 0))},
            {"parametricRimFresnelPowerFactor", Value(old.number("_RimFresnelPower", 1))},
            {"parametricRimLiftFactor", Value(old.number("_RimLift", 0))},
            {"outlineWidthMode", Value(std::string(gltf_outline_modes[outline]))},
            {"outlineWidthFactor", Value(old.number("_OutlineWidth", 0) * width_unit)},
            {"outlineWidthMultiplyTexture", old.texture_info("_OutlineWidthTexture")},
            {"outlineColorFactor", value_of(old.colour("_OutlineColor", glm::dvec3(0)))},
            {"outlineLightingMixFactor", Value(is_outline_lit ? old.number("_OutlineLightingMix", 1) : 0.0)},
            {"uvAnimationMaskTexture", old.texture_info("_UvAnimMaskTexture")},
            {"uvAnimationScrollXSpeedFactor", Value(old.number("_UvAnimScrollX", 0))},
            {"uvAnimationScrollYSpeedFactor", Value(0.0 - old.number("_UvAnimScrollY", 0))},
            {"uvAnimationRotationSpeedFactor", Value(old.number("_UvAnimRotation", 0) * 2 * half_turn)},
            {"transparentWithZWrite", Value(old.toon_blend() == Blend::transparent_with_depth)}};
}

void migrate_toon(const Properties& old, tinygltf::Material& material) {
    constexpr double cull_back = 2;
    migrate_base(old, old.toon_blend(), material);
    material.doubleSided = old.number("_CullMode", cull_back) != cull_back;
    old.set_texture("_BumpMap", material.normalTexture);
    material.normalTexture.scale = old.number("_BumpScale", 1);
    old.set_texture("_EmissionMap", material.emissiveTexture);
    const glm::dvec4 glow = old.vector("_EmissionColor", glm::dvec4(0)); // An HDR colour, and so linear already.
    material.emissiveFactor = {glow.r, glow.g, glow.b};
    material.extensions["VRMC_materials_mtoon"] = Value(toon_fields(old));
}

/// The indices of materials, by their places in Unity's render queue.
using Queue = std::map<double, std::vector<std::size_t>>;

/// VRM 1.0 keeps only their order, in offsets that count up from `first`.
void set_queue_offsets(const Queue& queue, int first, std::span<tinygltf::Material> materials) {
    for (const auto& [place, indices] : queue) {
        for (const std::size_t index : indices) {
            materials[index].extensions["VRMC_materials_mtoon"].Get<Value::Object>()["renderQueueOffsetNumber"] =
                Value(std::clamp(first, -max_queue_offset, max_queue_offset));
        }
        ++first;
    }
}

} // namespace

void migrate_vrm_0_materials(const Field& properties, VrmReading& reading) {
    std::vector<tinygltf::Material>& materials = reading.gltf.materials;
    std::map<Blend, Queue> queues;
    std::size_t next = 0;
    reading.read_each(properties, "a VRM material", [&](const Field& field) {
        const std::size_t index = next++;
        if (index >= materials.size()) {
            return;
        }
        const Properties old(field, reading.gltf.textures.size());
        tinygltf::Material material = materials[index]; // A fault leaves the fallback as it is.
        if (const std::string shader = field["shader"].text(); shader == "VRM/MToon") {
            constexpr double usual_place = 3000; // Of all that is transparent. -1 stands for the shader's own.
            const double place = field["renderQueue"].number_or(-1);
            migrate_toon(old, material);
            queues[old.toon_blend()][place < 0 ? usual_place : place].push_back(index);
        } else if (const auto unlit = unlit_shaders.find(shader); unlit != unlit_shaders.end()) {
            migrate_base(old, unlit->second, material);
        }
        materials[index] = std::move(material);
    });
    set_queue_offsets(queues[Blend::transparent], 1 - static_cast<int>(queues[Blend::transparent].size()), materials);
    set_queue_offsets(queues[Blend::transparent_with_depth], 0, materials);
}

} // namespace marionette::formats
