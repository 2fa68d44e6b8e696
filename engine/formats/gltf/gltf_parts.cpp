#include "engine/formats/gltf/gltf_parts.hpp"

#include "engine/formats/gltf/gltf_materials.hpp"
#include "engine/formats/io/load_budget.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/unkept.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>

#include <numeric>

namespace marionette::formats {
namespace {

/// Empty if the primitive lacks it.
std::vector<double> attribute_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                                 const std::string& name, int type, std::optional<std::size_t> vertices) {
    const auto attribute = primitive.attributes.find(name);
    if (attribute == primitive.attributes.end()) {
        return {};
    }
    std::vector<double> numbers = read_accessor(gltf, attribute->second, type);
    if (const std::size_t count = gltf.accessors[attribute->second].count; count != vertices.value_or(count)) {
        throw Failure(fmt::format("{} has {} elements, but POSITION has {}", name, count, vertices.value_or(0)));
    }
    return numbers;
}

std::vector<glm::vec3> vectors_in(const std::vector<double>& numbers) {
    std::vector<glm::vec3> vectors;
    for (std::size_t first = 0; first < numbers.size(); first += 3) {
        vectors.emplace_back(numbers[first], numbers[first + 1], numbers[first + 2]);
    }
    return vectors;
}

/// Points and lines give none.
Mesh triangles_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive) {
    Mesh mesh{vectors_in(attribute_of(gltf, primitive, "POSITION", TINYGLTF_TYPE_VEC3, std::nullopt))};
    mesh.normals = vectors_in(attribute_of(gltf, primitive, "NORMAL", TINYGLTF_TYPE_VEC3, mesh.positions.size()));
    std::vector<double> order(mesh.positions.size());
    std::iota(order.begin(), order.end(), 0.0);
    if (primitive.indices >= 0) {
        order = read_accessor(gltf, primitive.indices, TINYGLTF_TYPE_SCALAR);
    }
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        for (const double vertex : {order[a], order[b], order[c]}) {
            if (vertex < 0 || vertex >= static_cast<double>(mesh.positions.size())) {
                throw Failure(fmt::format("there is no vertex {}", vertex));
            }
            mesh.indices.push_back(static_cast<std::uint32_t>(vertex));
        }
    };
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLES && i % 3 == 0) {
            add(i, i + 1, i + 2);
        } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
            add(i, i + 1 + i % 2, i + 2 - i % 2);
        } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            add(0, i + 1, i + 2);
        }
    }
    return mesh;
}

SkinWeights weights_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive, std::size_t vertices,
                       std::size_t bindings) {
    std::vector<std::vector<Influence>> by_vertex(vertices);
    for (int set = 0; primitive.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
        const auto joints = attribute_of(gltf, primitive, fmt::format("JOINTS_{}", set), TINYGLTF_TYPE_VEC4, vertices);
        const auto shares = attribute_of(gltf, primitive, fmt::format("WEIGHTS_{}", set), TINYGLTF_TYPE_VEC4, vertices);
        if (shares.empty()) {
            throw Failure(fmt::format("a mesh has JOINTS_{0} but no WEIGHTS_{0}", set));
        }
        for (std::size_t slot = 0; slot < joints.size(); ++slot) {
            if (shares[slot] <= 0) {
                continue;
            }
            if (joints[slot] < 0 || joints[slot] >= static_cast<double>(bindings)) {
                throw Failure(
                    fmt::format("vertex {} follows joint {}, but its skin has {}", slot / 4, joints[slot], bindings));
            }
            by_vertex[slot / 4].push_back({static_cast<std::uint32_t>(joints[slot]), static_cast<float>(shares[slot])});
        }
    }
    SkinWeights weights;
    for (const std::vector<Influence>& influences : by_vertex) {
        ik::append_influences(weights, influences);
    }
    return weights;
}

std::vector<glm::vec2> uvs_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive, std::size_t vertices,
                              const UvSource& source) {
    const std::vector<double> numbers =
        attribute_of(gltf, primitive, fmt::format("TEXCOORD_{}", source.set), TINYGLTF_TYPE_VEC2, vertices);
    std::vector<glm::vec2> uvs;
    for (std::size_t first = 0; first < numbers.size(); first += 2) {
        uvs.emplace_back(source.offset + source.linear * glm::dvec2(numbers[first], numbers[first + 1]));
    }
    return uvs;
}

std::vector<glm::vec4> colours_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                                  std::size_t vertices) {
    const auto attribute = primitive.attributes.find("COLOR_0");
    const bool has_alpha = attribute != primitive.attributes.end() &&
                           item_at(gltf.accessors, attribute->second, "accessor").type == TINYGLTF_TYPE_VEC4;
    const std::vector<double> numbers =
        attribute_of(gltf, primitive, "COLOR_0", has_alpha ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3, vertices);
    std::vector<glm::vec4> colours;
    for (std::size_t first = 0; first < numbers.size(); first += has_alpha ? 4 : 3) {
        colours.emplace_back(numbers[first], numbers[first + 1], numbers[first + 2],
                             has_alpha ? numbers[first + 3] : 1);
    }
    return colours;
}

/// None if any has no direction, which exporters write where the texture coordinates are degenerate.
std::vector<glm::vec4> tangents_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                                   std::size_t vertices) {
    const std::vector<double> numbers = attribute_of(gltf, primitive, "TANGENT", TINYGLTF_TYPE_VEC4, vertices);
    std::vector<glm::vec4> tangents;
    for (std::size_t first = 0; first < numbers.size(); first += 4) {
        const Vec3 along{numbers[first], numbers[first + 1], numbers[first + 2]};
        if (!std::isnormal(glm::length(along))) {
            return {};
        }
        tangents.emplace_back(glm::normalize(along), numbers[first + 3] < 0 ? -1 : 1);
    }
    return tangents;
}

/// `sources` are those of the texture coordinates that `mesh` got.
void note_unread_attributes(const tinygltf::Primitive& primitive, std::span<const UvSource> sources, const Mesh& mesh) {
    for (const auto& attribute : primitive.attributes) {
        const std::string& name = attribute.first;
        const auto is_its = [&](const UvSource& source) { return name == fmt::format("TEXCOORD_{}", source.set); };
        const bool is_read = sources.empty() ? name == "TEXCOORD_0" : std::ranges::any_of(sources, is_its);
        if ((name.starts_with("TEXCOORD_") && !is_read) || name.starts_with('_') ||
            (name.starts_with("COLOR_") && (name != "COLOR_0" || mesh.colours.empty()))) {
            UnkeptThings::note("the unused attribute " + shortened(name));
        }
    }
}

void note_unread_targets(const tinygltf::Primitive& primitive, std::set<std::string>& lost) {
    for (const std::map<std::string, int>& target : primitive.targets) {
        for (const auto& [name, accessor] : target) {
            if (name.starts_with("TEXCOORD_")) {
                lost.emplace("morphs of texture coordinates");
            } else if (name.starts_with("COLOR_")) {
                lost.emplace("morphs of vertex colours");
            }
        }
    }
}

Part part_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive, const MorphRange& morphs,
             GltfMaterials& materials) {
    Part part{.mesh = triangles_of(gltf, primitive)};
    Mesh& mesh = part.mesh;
    const std::size_t vertices = mesh.positions.size();
    const std::vector<UvSource> sources = materials.paint(primitive, part);
    mesh.uvs = uvs_of(gltf, primitive, vertices, sources.empty() ? UvSource{} : sources.front());
    if (sources.size() > 1) {
        mesh.second_uvs = uvs_of(gltf, primitive, vertices, sources[1]);
    }
    if (!part.material || !part.material->mtoon) { // MToon ignores vertex colours.
        mesh.colours = colours_of(gltf, primitive, vertices);
    }
    if (!part.material && mesh.colours.empty()) {
        part.colour = ik::neutral_grey;
    }
    if (!mesh.normals.empty()) { // Without normals, glTF ignores tangents too.
        mesh.tangents = tangents_of(gltf, primitive, vertices);
    }
    mesh.targets = targets_of(gltf, primitive, vertices, morphs);
    note_unread_attributes(primitive, sources, mesh);
    return part;
}

} // namespace

void add_gltf_parts(const tinygltf::Model& gltf, const NodeTree& tree, std::span<const ShownNode> nodes,
                    const std::filesystem::path& file, Model& model) {
    GltfMaterials materials(gltf, file, model);
    std::set<std::string> lost;
    for (const ShownNode& shown : nodes) {
        const int index = shown.index;
        const tinygltf::Node& node = gltf.nodes[index];
        const tinygltf::Mesh& mesh = *within("nodes", index, [&] { return &item_at(gltf.meshes, node.mesh, "mesh"); });
        const std::size_t first_part = model.parts.size();
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            Part part = within("meshes", node.mesh, [&] { return part_of(gltf, primitive, shown.morphs, materials); });
            note_unread_targets(primitive, lost);
            part.name = node.name.empty() ? mesh.name : node.name;
            part.first_person = shown.first_person;
            charge_budget(static_cast<double>(part.name.size() + (part.material ? part.material->name.size() : 0)),
                          "its meshes");
            if (node.skin >= 0 && primitive.attributes.contains("JOINTS_0")) {
                const std::size_t bindings =
                    within("nodes", index, [&] { return item_at(model.skins, node.skin, "skin").size(); });
                part.skin = node.skin;
                part.weights = within("meshes", node.mesh, [&] {
                    return weights_of(gltf, primitive, part.mesh.positions.size(), bindings);
                });
                ik::finish_normals(part.mesh);
            } else {
                tree.attach(part, index);
            }
            if (!part.mesh.indices.empty()) {
                model.parts.push_back(std::move(part));
            }
        }
        keep_idle_morphs(std::span(model.parts).subspan(first_part), shown.morphs);
    }
    std::stable_partition(model.parts.begin(), model.parts.end(),
                          [](const Part& part) { return part.skin.has_value(); });
    for (const std::string& warning : materials.warnings()) {
        model.warnings.push_back(fmt::format("{}: {}", file.string(), warning));
    }
    if (const std::optional<std::string> warning = left_out_warning(file, lost)) {
        model.warnings.push_back(*warning);
    }
}

} // namespace marionette::formats
