#include "engine/formats/gltf/gltf_builder.hpp"

#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>

#include <set>

namespace marionette::formats {
namespace {

using tinygltf::Value;

/// In sets of four, the heaviest first: many programs read only the first set.
void add_weights(const SkinWeights& weights, tinygltf::Primitive& primitive, GltfBuilder& builder) {
    const std::size_t vertices = weights.starts.size() - 1;
    std::vector<std::vector<std::uint16_t>> joints;
    std::vector<std::vector<float>> shares;
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        std::vector<Influence> own(weights.influences.begin() + weights.starts[vertex],
                                   weights.influences.begin() + weights.starts[vertex + 1]);
        std::ranges::stable_sort(own, std::greater(), &Influence::weight);
        for (std::size_t slot = 0; slot < own.size(); ++slot) {
            if (own[slot].joint > std::numeric_limits<std::uint16_t>::max()) {
                throw Failure("a glTF skin holds at most 65,536 joints");
            }
            if (slot / 4 == joints.size()) {
                joints.emplace_back(4 * vertices);
                shares.emplace_back(4 * vertices);
            }
            joints[slot / 4][4 * vertex + slot % 4] = static_cast<std::uint16_t>(own[slot].joint);
            shares[slot / 4][4 * vertex + slot % 4] = own[slot].weight;
        }
    }
    for (std::size_t set = 0; set < joints.size(); ++set) {
        primitive.attributes[fmt::format("JOINTS_{}", set)] = builder.add_accessor(
            joints[set], TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
        primitive.attributes[fmt::format("WEIGHTS_{}", set)] =
            builder.add_accessor(shares[set], TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER);
    }
}

/// glTF wants them for positions, and for their offsets. `start` is among the values.
void set_bounds(tinygltf::Accessor& accessor, std::span<const glm::vec3> values, const glm::vec3& start) {
    glm::vec3 low = start;
    glm::vec3 high = start;
    for (const glm::vec3& value : values) {
        low = glm::min(low, value);
        high = glm::max(high, value);
    }
    accessor.minValues = {low.x, low.y, low.z};
    accessor.maxValues = {high.x, high.y, high.z};
}

/// An accessor of `count` offsets, which are zero but at `vertices`. With no `offsets`, all are.
int add_offsets(std::span<const std::uint32_t> vertices, std::span<const glm::vec3> offsets, std::size_t count,
                GltfBuilder& builder) {
    if (offsets.size() == count) {
        builder.add_accessor(offsets, TINYGLTF_TYPE_VEC3, TINYGLTF_TARGET_ARRAY_BUFFER);
    } else {
        // Not every program reads an accessor that has no data at all.
        const std::array<std::uint32_t, 1> first_vertex{};
        const std::array no_offset{glm::vec3(0)};
        tinygltf::Accessor accessor;
        accessor.type = TINYGLTF_TYPE_VEC3;
        accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.count = count;
        accessor.sparse = {};
        accessor.sparse.isSparse = true;
        accessor.sparse.count = std::max(static_cast<int>(offsets.size()), 1);
        accessor.sparse.indices.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        accessor.sparse.indices.bufferView =
            offsets.empty() ? builder.add_view(first_vertex) : builder.add_view(vertices);
        accessor.sparse.values.bufferView = offsets.empty() ? builder.add_view(no_offset) : builder.add_view(offsets);
        builder.gltf.accessors.push_back(std::move(accessor));
    }
    set_bounds(builder.gltf.accessors.back(), offsets, offsets.size() == count ? offsets.front() : glm::vec3(0));
    return static_cast<int>(builder.gltf.accessors.size()) - 1;
}

/// One for each of `morphs`, all with the same attributes.
void add_targets(const Mesh& mesh, std::span<const std::size_t> morphs, tinygltf::Primitive& primitive,
                 GltfBuilder& builder) {
    if (morphs.empty()) {
        return;
    }
    const std::size_t count = mesh.positions.size();
    const int zeros = add_offsets({}, {}, count, builder);
    primitive.targets.resize(morphs.size(), {{"POSITION", zeros}});
    for (const auto& [attribute, offsets] : {std::pair{"POSITION", &MorphTarget::positions},
                                             {"NORMAL", &MorphTarget::normals},
                                             {"TANGENT", &MorphTarget::tangents}}) {
        bool is_used = false;
        for (const MorphTarget& target : mesh.targets) {
            if (!(target.*offsets).empty() && primitive.attributes.contains(attribute)) {
                primitive.targets[std::ranges::lower_bound(morphs, target.morph) - morphs.begin()][attribute] =
                    add_offsets(target.vertices, target.*offsets, count, builder);
                is_used = true;
            }
        }
        for (std::size_t index = 0; is_used && index < morphs.size(); ++index) {
            primitive.targets[index].emplace(attribute, zeros);
        }
    }
}

tinygltf::Primitive primitive_of(const Part& part, std::span<const std::size_t> morphs, GltfBuilder& builder) {
    const Mesh& mesh = part.mesh;
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    const auto add = [&](const char* name, const auto& values, int type) {
        if (!values.empty()) {
            primitive.attributes[name] = builder.add_accessor(values, type, TINYGLTF_TARGET_ARRAY_BUFFER);
        }
    };
    add("POSITION", mesh.positions, TINYGLTF_TYPE_VEC3);
    set_bounds(builder.gltf.accessors.back(), mesh.positions, mesh.positions.front());
    add("NORMAL", mesh.normals, TINYGLTF_TYPE_VEC3);
    add("TANGENT", mesh.tangents, TINYGLTF_TYPE_VEC4);
    add("TEXCOORD_0", mesh.uvs, TINYGLTF_TYPE_VEC2);
    add("TEXCOORD_1", mesh.second_uvs, TINYGLTF_TYPE_VEC2);
    add("COLOR_0", mesh.colours, TINYGLTF_TYPE_VEC4);
    primitive.indices = builder.add_accessor(mesh.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER,
                                             TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    if (part.skin) {
        add_weights(part.weights, primitive, builder);
    }
    add_targets(mesh, morphs, primitive, builder);
    return primitive;
}

std::vector<std::size_t> morphs_of(std::span<const Part> parts) {
    std::set<std::size_t> morphs;
    for (const Part& part : parts) {
        for (const MorphTarget& target : part.mesh.targets) {
            morphs.insert(target.morph);
        }
    }
    return {morphs.begin(), morphs.end()};
}

/// One node for all of `parts`, which have the same name, joint, skin and first-person rule.
void add_mesh(const Model& model, std::span<const Part> parts, std::span<const int> materials, GltfBuilder& builder) {
    const Part& first = parts.front();
    MeshNode shown{.first_person = first.first_person, .morphs = morphs_of(parts)};
    tinygltf::Mesh mesh;
    mesh.name = valid_utf8(first.name);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (!parts[index].mesh.indices.empty()) {
            mesh.primitives.push_back(primitive_of(parts[index], shown.morphs, builder));
            mesh.primitives.back().material = materials[index];
        }
    }
    if (mesh.primitives.empty()) {
        return;
    }
    Value::Array names;
    for (const std::size_t morph : shown.morphs) {
        mesh.weights.push_back(model.morphs[morph].weight);
        names.emplace_back(valid_utf8(model.morphs[morph].name));
    }
    if (!names.empty()) {
        mesh.extras = Value(Value::Object{{"targetNames", Value(std::move(names))}});
    }
    tinygltf::Node node;
    node.name = mesh.name;
    node.mesh = push(builder.gltf.meshes, std::move(mesh));
    node.skin = first.skin ? static_cast<int>(*first.skin) : -1;
    shown.node = builder.add_node(std::move(node), first.skin ? no_joint : first.joint);
    builder.mesh_nodes.push_back(std::move(shown));
}

} // namespace

void add_meshes(const Model& model, GltfBuilder& builder) {
    const std::vector<int> materials = add_materials(model, builder);
    const std::span<const Part> parts = model.parts;
    const auto node_of = [](const Part& part) { return std::tie(part.name, part.joint, part.skin, part.first_person); };
    for (std::size_t first = 0, end = 0; first < parts.size(); first = end) {
        while (end < parts.size() && node_of(parts[end]) == node_of(parts[first])) {
            ++end;
        }
        // Weights belong to a node, so the parts of one face must share one.
        const std::size_t count = morphs_of(parts.subspan(first, end - first)).empty() ? 1 : end - first;
        for (std::size_t at = first; at < end; at += count) {
            add_mesh(model, parts.subspan(at, count), std::span(materials).subspan(at, count), builder);
        }
    }
}

} // namespace marionette::formats
