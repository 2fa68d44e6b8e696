#include "engine/formats/gltf/gltf_file.hpp"

#include "engine/formats/image/texture_file.hpp"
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
                              const tinygltf::TextureInfo& use) {
    const auto found = use.extensions.find("KHR_texture_transform");
    const tinygltf::Value transform = found == use.extensions.end() ? tinygltf::Value() : found->second;
    const auto pair = [&](const char* name, double absent) {
        const std::vector<double> numbers = numbers_in(member(transform, name));
        return numbers.size() == 2 ? glm::dvec2(numbers[0], numbers[1]) : glm::dvec2(absent);
    };
    const glm::dvec2 offset = pair("offset", 0);
    const glm::dvec2 scale = pair("scale", 1);
    const double angle = member(transform, "rotation").GetNumberAsDouble();
    const glm::dmat2 turn{std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)};
    const std::vector<double> numbers =
        attribute_of(gltf, primitive, fmt::format("TEXCOORD_{}", use.texCoord), TINYGLTF_TYPE_VEC2, vertices);
    std::vector<glm::vec2> uvs;
    for (std::size_t first = 0; first < numbers.size(); first += 2) {
        uvs.emplace_back(offset + turn * (scale * glm::dvec2(numbers[first], numbers[first + 1])));
    }
    return uvs;
}

std::optional<std::size_t> texture_of(const tinygltf::Model& gltf, int texture, TextureCache& cache) {
    const int source = item_at(gltf.textures, texture, "texture").source;
    if (source < 0) {
        return cache.find(std::to_string(texture), [] { return Error{"it is neither PNG nor JPEG"}; });
    }
    const tinygltf::Image& image = item_at(gltf.images, source, "image");
    const std::string name = image.uri.empty() ? fmt::format("image {}", source) : image.uri;
    return cache.find(name, [&]() -> Result<Texture> {
        if (image.bufferView >= 0) {
            return decode_texture(bytes_of_view(gltf, image.bufferView), name);
        }
        return image.image.empty() ? Error{"there is no such file inside the model's folder"}
                                   : decode_texture(image.image, name);
    });
}

Part part_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive, TextureCache& cache) {
    Part part{.mesh = triangles_of(gltf, primitive), .colour = ik::neutral_grey};
    tinygltf::TextureInfo use;
    if (primitive.material >= 0) {
        const auto& paint = item_at(gltf.materials, primitive.material, "material").pbrMetallicRoughness;
        const std::vector<double>& factor = paint.baseColorFactor;
        part.colour = factor.size() < 3 ? glm::vec3(1) : glm::vec3(factor[0], factor[1], factor[2]);
        use = paint.baseColorTexture;
    }
    part.mesh.uvs = uvs_of(gltf, primitive, part.mesh.positions.size(), use);
    if (use.index >= 0 && !part.mesh.uvs.empty()) {
        part.texture = texture_of(gltf, use.index, cache);
    }
    return part;
}

} // namespace

void add_gltf_parts(const tinygltf::Model& gltf, const NodeTree& tree, std::span<const int> nodes,
                    const std::filesystem::path& file, Model& model) {
    TextureCache cache(model, file);
    bool has_morphs = false;
    for (const int index : nodes) {
        const tinygltf::Node& node = gltf.nodes[index];
        const tinygltf::Mesh& mesh = *within("nodes", index, [&] { return &item_at(gltf.meshes, node.mesh, "mesh"); });
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            Part part = within("meshes", node.mesh, [&] { return part_of(gltf, primitive, cache); });
            part.name = node.name.empty() ? mesh.name : node.name;
            has_morphs = has_morphs || !primitive.targets.empty();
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
    }
    std::stable_partition(model.parts.begin(), model.parts.end(),
                          [](const Part& part) { return part.skin.has_value(); });
    if (has_morphs) {
        model.warnings.push_back(fmt::format("{}: morph targets are left out", file.string()));
    }
}

} // namespace marionette::formats
