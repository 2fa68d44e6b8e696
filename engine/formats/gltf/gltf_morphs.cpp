#include "engine/formats/gltf/gltf_morphs.hpp"

#include "engine/formats/io/load_budget.hpp"

#include <fmt/format.h>

namespace marionette::formats {
namespace {

std::size_t target_count(const tinygltf::Mesh& mesh) {
    std::size_t count = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        count = std::max(count, primitive.targets.size());
    }
    return count;
}

/// For a mesh with targets. Older exporters of VRM put the names on the primitives.
std::string name_of_target(const tinygltf::Mesh& mesh, std::size_t target) {
    for (const tinygltf::Value* extras : {&mesh.extras, &mesh.primitives.front().extras}) {
        const tinygltf::Value& names = member(*extras, "targetNames");
        if (target < names.ArrayLen() && !names.Get(static_cast<int>(target)).Get<std::string>().empty()) {
            return names.Get(static_cast<int>(target)).Get<std::string>();
        }
    }
    return fmt::format("morph_{}", target);
}

using Offsets = std::vector<std::pair<std::uint32_t, glm::vec3>>;

/// Those that are not zero, in the order of their vertices.
Offsets offsets_of(const tinygltf::Model& gltf, const std::map<std::string, int>& target, const char* attribute,
                   std::size_t vertices) {
    const auto found = target.find(attribute);
    if (found == target.end()) {
        return {};
    }
    if (const std::size_t count = item_at(gltf.accessors, found->second, "accessor").count; count != vertices) {
        throw Failure(fmt::format("a morph target's {} has {} elements, but the mesh's POSITION has {}", attribute,
                                  count, vertices));
    }
    const SparseNumbers stored = read_stored_elements(gltf, found->second, TINYGLTF_TYPE_VEC3);
    Offsets offsets;
    for (std::size_t entry = 0; entry < stored.elements.size(); ++entry) {
        const double* const numbers = &stored.numbers[3 * entry];
        if (const glm::vec3 offset(numbers[0], numbers[1], numbers[2]); offset != glm::vec3(0)) {
            offsets.emplace_back(stored.elements[entry], offset);
        }
    }
    std::ranges::stable_sort(offsets, {}, &Offsets::value_type::first);
    return offsets;
}

/// One for each of `vertices`, which has all of theirs.
std::vector<glm::vec3> spread(const Offsets& offsets, const std::vector<std::uint32_t>& vertices) {
    std::vector<glm::vec3> all(vertices.size(), glm::vec3(0));
    std::size_t entry = 0;
    for (const auto& [vertex, offset] : offsets) {
        while (vertices[entry] != vertex) {
            ++entry;
        }
        all[entry] = offset;
    }
    return all;
}

} // namespace

std::vector<MorphRange> add_morphs(const tinygltf::Model& gltf, std::vector<Morph>& morphs) {
    std::vector<std::size_t> counts(gltf.meshes.size());
    std::ranges::transform(gltf.meshes, counts.begin(), target_count);
    std::vector<MorphRange> ranges;
    for (const tinygltf::Node& node : gltf.nodes) {
        const std::size_t count = static_cast<std::size_t>(node.mesh) < counts.size() ? counts[node.mesh] : 0;
        ranges.push_back({morphs.size(), count});
        for (std::size_t target = 0; target < count; ++target) {
            const tinygltf::Mesh& mesh = gltf.meshes[node.mesh];
            const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
            const auto weight = static_cast<float>(target < weights.size() ? weights[target] : 0);
            if (!std::isfinite(weight)) {
                throw Failure("the weight of a morph target is too large");
            }
            morphs.push_back({name_of_target(mesh, target), weight});
            charge_budget(static_cast<double>(sizeof(Morph) + sizeof(MorphTarget) + morphs.back().name.size()),
                          "its morph targets");
        }
    }
    return ranges;
}

std::vector<MorphTarget> targets_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                                    std::size_t vertices, const MorphRange& range) {
    std::vector<MorphTarget> targets;
    for (std::size_t index = 0; index < primitive.targets.size(); ++index) {
        const auto read = [&](const char* attribute) {
            return primitive.attributes.contains(attribute)
                       ? offsets_of(gltf, primitive.targets[index], attribute, vertices)
                       : Offsets();
        };
        const Offsets positions = read("POSITION");
        const Offsets normals = read("NORMAL");
        const Offsets tangents = read("TANGENT");
        MorphTarget target{range.first + index};
        for (const Offsets* offsets : {&positions, &normals, &tangents}) {
            const auto before = std::ssize(target.vertices);
            for (const auto& [vertex, offset] : *offsets) {
                target.vertices.push_back(vertex);
            }
            std::inplace_merge(target.vertices.begin(), target.vertices.begin() + before, target.vertices.end());
        }
        target.vertices.erase(std::unique(target.vertices.begin(), target.vertices.end()), target.vertices.end());
        target.vertices.shrink_to_fit();
        target.positions = spread(positions, target.vertices);
        target.normals = normals.empty() ? target.normals : spread(normals, target.vertices);
        target.tangents = tangents.empty() ? target.tangents : spread(tangents, target.vertices);
        if (!target.vertices.empty()) {
            targets.push_back(std::move(target));
        }
    }
    return targets;
}

void keep_idle_morphs(std::span<Part> parts, const MorphRange& range) {
    if (parts.empty()) {
        return;
    }
    std::vector<bool> is_used(range.count);
    for (const Part& part : parts) {
        for (const MorphTarget& target : part.mesh.targets) {
            is_used[target.morph - range.first] = true;
        }
    }
    std::vector<MorphTarget>& targets = parts.front().mesh.targets;
    for (std::size_t index = 0; index < range.count; ++index) {
        if (!is_used[index]) {
            targets.push_back({range.first + index});
        }
    }
    std::ranges::sort(targets, {}, &MorphTarget::morph);
}

void add_morph_tracks(const MorphTrack& keys, const MorphRange& range, std::span<const Morph> morphs, Clip& clip) {
    const bool is_cubic = keys.interpolation == Interpolation::cubic;
    const std::size_t elements = keys.values.size() / range.count;
    const std::size_t before = clip.morphs.size();
    for (std::size_t index = 0; index < range.count; ++index) {
        MorphTrack track{range.first + index, keys.interpolation};
        bool rests = true;
        for (std::size_t element = 0; element < elements; ++element) {
            const float value = track.values.emplace_back(keys.values[element * range.count + index]);
            rests = rests && value == (is_cubic && element % 3 != 1 ? 0 : morphs[track.morph].weight);
        }
        // One track stays even if all rest, as it gives the clip its length.
        if (!rests || (index + 1 == range.count && clip.morphs.size() == before)) {
            charge_budget(static_cast<double>(sizeof track + std::span(keys.times).size_bytes()), "its clips");
            track.times = keys.times;
            append_track(clip, std::move(track));
        }
    }
}

} // namespace marionette::formats
