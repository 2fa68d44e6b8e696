#include "engine/formats/gltf/gltf_file.hpp"

#include "engine/formats/io/load_budget.hpp"

namespace marionette::formats {
namespace {

/// As `read_accessor` gives it. Nothing for a wrong accessor, which gets its own error when it is read.
double decoded_size(const tinygltf::Model& gltf, int index) {
    if (static_cast<std::size_t>(index) >= gltf.accessors.size() ||
        gltf.accessors[index].count > max_accessor_elements) {
        return 0;
    }
    const tinygltf::Accessor& accessor = gltf.accessors[index];
    return static_cast<double>(accessor.count * sizeof(double)) * tinygltf::GetNumComponentsInType(accessor.type);
}

/// As `read_stored_elements` gives a morph target's offsets.
double stored_size(const tinygltf::Model& gltf, int index) {
    const double whole = decoded_size(gltf, index);
    if (whole == 0) {
        return 0;
    }
    const tinygltf::Accessor& accessor = gltf.accessors[index];
    const double sparse = accessor.sparse.isSparse ? std::max(accessor.sparse.count, 0) * 3.0 * sizeof(double) : 0;
    return sparse + (accessor.bufferView < 0 ? 0 : whole);
}

double decoded_size(const tinygltf::Model& gltf, const tinygltf::Mesh& mesh) {
    double bytes = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        bytes += sizeof(Part) + decoded_size(gltf, primitive.indices);
        for (const auto& [name, accessor] : primitive.attributes) {
            bytes += decoded_size(gltf, accessor);
        }
        for (const std::map<std::string, int>& target : primitive.targets) {
            bytes += sizeof(MorphTarget);
            for (const auto& [name, accessor] : target) {
                bytes += stored_size(gltf, accessor);
            }
        }
    }
    return bytes;
}

} // namespace

void charge_for_accessors(const tinygltf::Model& gltf, std::span<const int> nodes) {
    double skins = 0;
    for (const tinygltf::Skin& skin : gltf.skins) {
        skins += decoded_size(gltf, skin.inverseBindMatrices);
    }
    charge_budget(skins, "its skins");

    double clips = 0;
    for (const tinygltf::Animation& animation : gltf.animations) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (static_cast<std::size_t>(channel.sampler) < animation.samplers.size()) {
                const tinygltf::AnimationSampler& sampler = animation.samplers[channel.sampler];
                clips += decoded_size(gltf, sampler.input) + decoded_size(gltf, sampler.output);
            }
        }
    }
    charge_budget(clips, "its clips");

    std::map<int, double> uses_by_mesh;
    for (const int node : nodes) {
        ++uses_by_mesh[gltf.nodes[node].mesh];
    }
    double meshes = 0;
    for (const auto& [mesh, uses] : uses_by_mesh) {
        meshes +=
            static_cast<std::size_t>(mesh) < gltf.meshes.size() ? uses * decoded_size(gltf, gltf.meshes[mesh]) : 0;
    }
    charge_budget(meshes, "its meshes");
}

} // namespace marionette::formats
