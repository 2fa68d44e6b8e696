#include "engine/formats/gltf_mesh.hpp"

#include "engine/formats/gltf_file.hpp"

#include <fmt/format.h>

#include <numeric>

namespace marionette {
namespace {

// The helpers throw Failure with only the cause.

template <typename Item>
const Item& item_at(const std::vector<Item>& items, int index, std::string_view kind) {
    if (static_cast<std::size_t>(index) >= items.size()) {
        throw Failure(fmt::format("there is no {} {}", kind, index));
    }
    return items[index];
}

std::vector<glm::vec3> vectors_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive, const char* name) {
    std::vector<glm::vec3> vectors;
    if (const auto attribute = primitive.attributes.find(name); attribute != primitive.attributes.end()) {
        const std::vector<double> numbers = read_accessor(gltf, attribute->second, TINYGLTF_TYPE_VEC3).or_throw();
        for (std::size_t first = 0; first < numbers.size(); first += 3) {
            vectors.emplace_back(numbers[first], numbers[first + 1], numbers[first + 2]);
        }
    }
    return vectors;
}

/// Points and lines give none.
Mesh triangles_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive) {
    Mesh mesh{vectors_of(gltf, primitive, "POSITION"), vectors_of(gltf, primitive, "NORMAL")};
    std::vector<double> order(mesh.positions.size());
    std::iota(order.begin(), order.end(), 0.0);
    if (primitive.indices >= 0) {
        order = read_accessor(gltf, primitive.indices, TINYGLTF_TYPE_SCALAR).or_throw();
    }
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        for (const double vertex : {order[a], order[b], order[c]}) {
            if (!(vertex >= 0 && vertex < static_cast<double>(mesh.positions.size()))) {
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

std::optional<glm::vec3> colour_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive) {
    if (primitive.material < 0) {
        return std::nullopt;
    }
    const auto& factor = item_at(gltf.materials, primitive.material, "material").pbrMetallicRoughness.baseColorFactor;
    return factor.size() < 3 ? std::nullopt : std::optional(glm::vec3(factor[0], factor[1], factor[2]));
}

std::vector<Surface> surfaces_of(const tinygltf::Model& gltf) {
    std::vector<std::pair<int, glm::dmat4>> pending;
    const auto visit_later = [&](const std::vector<int>& nodes, const glm::dmat4& file_from_parent) {
        for (std::size_t i = nodes.size(); i-- > 0;) {
            pending.emplace_back(nodes[i], file_from_parent);
        }
    };
    visit_later(item_at(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes, glm::dmat4(1));
    std::vector<Surface> surfaces;
    std::vector<bool> visited(gltf.nodes.size());
    while (!pending.empty()) {
        const int index = pending.back().first;
        const tinygltf::Node& node = item_at(gltf.nodes, index, "node");
        if (visited[index]) {
            throw Failure(fmt::format("node {} has two parents, or is in a loop", index));
        }
        visited[index] = true;
        const glm::dmat4 file_from_node = pending.back().second * parent_from_node(node).or_throw();
        pending.pop_back();
        if (node.mesh >= 0) {
            for (const tinygltf::Primitive& primitive : item_at(gltf.meshes, node.mesh, "mesh").primitives) {
                surfaces.push_back(
                    {transformed(triangles_of(gltf, primitive), file_from_node), colour_of(gltf, primitive)});
            }
        }
        visit_later(node.children, file_from_node);
    }
    return surfaces;
}

} // namespace

Result<std::vector<Surface>> read_gltf_surfaces(const std::filesystem::path& path) {
    try {
        return surfaces_of(load_gltf(path).or_throw());
    } catch (const Failure& fault) {
        return Error{fmt::format("{}: {}", path.string(), fault.what())};
    }
}

} // namespace marionette
