// Which of glTF's extensions we read, and what the user is told of the others.
#include "engine/formats/gltf/gltf_file.hpp"

#include "engine/formats/io/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace marionette::formats {
namespace {

constexpr std::array understood{
    "EXT_meshopt_compression", "EXT_texture_webp", "KHR_draco_mesh_compression", "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_meshopt_compression",
    "KHR_texture_transform", "VRM", "VRMC_materials_hdr_emissiveMultiplier", "VRMC_materials_mtoon",
    "VRMC_node_constraint", "VRMC_springBone", "VRMC_vrm", "VRMC_vrm_animation",
    // Lights and metadata are never read, and each texture that cannot be read gets its own warning.
    "EXT_lights_image_based", "EXT_texture_avif", "KHR_lights_punctual", "KHR_texture_basisu", "KHR_xmp",
    "KHR_xmp_json_ld", "MSFT_texture_dds"};

/// Without one of these a model is still of use, but looks or moves otherwise.
constexpr std::array left_out{"EXT_mesh_gpu_instancing",
                              "KHR_animation_pointer",
                              "KHR_materials_anisotropy",
                              "KHR_materials_clearcoat",
                              "KHR_materials_diffuse_transmission",
                              "KHR_materials_dispersion",
                              "KHR_materials_ior",
                              "KHR_materials_iridescence",
                              "KHR_materials_sheen",
                              "KHR_materials_specular",
                              "KHR_materials_transmission",
                              "KHR_materials_variants",
                              "KHR_materials_volume",
                              "KHR_node_visibility",
                              "VRMC_springBone_extended_collider"};

bool is_among(const std::string& name, std::span<const char* const> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

} // namespace

void check_required_extensions(const tinygltf::Model& gltf) {
    for (const std::string& name : gltf.extensionsRequired) {
        if (!is_among(name, understood) && !is_among(name, left_out)) {
            throw Failure(fmt::format("it requires the extension {}, which Marionette does not know; export it again "
                                      "without that",
                                      shortened(name)));
        }
    }
}

std::vector<std::string> extension_warnings(const tinygltf::Model& gltf) {
    std::set<std::string> names;
    for (const auto* list : {&gltf.extensionsUsed, &gltf.extensionsRequired}) {
        for (const std::string& name : *list) {
            if (is_among(name, left_out) || (name.find("_materials_") != name.npos && !is_among(name, understood))) {
                names.insert(shortened(name));
            }
        }
    }
    std::vector<std::string> warnings;
    if (names.erase("KHR_materials_transmission") > 0) {
        warnings.emplace_back("KHR_materials_transmission is approximated by blending");
    }
    if (!names.empty()) {
        warnings.push_back(fmt::format("{} {} left out", fmt::join(names, ", "), names.size() > 1 ? "are" : "is"));
    }
    return warnings;
}

} // namespace marionette::formats
