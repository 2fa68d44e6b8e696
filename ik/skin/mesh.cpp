#include <marionette/mesh.hpp>

#include <glm/geometric.hpp>

#include <utility>

namespace marionette {

Mesh morphed(Mesh mesh, std::span<const float> weights) {
    const std::vector<MorphTarget> targets = std::exchange(mesh.targets, {});
    for (const MorphTarget& target : targets) {
        const float weight = weights[target.morph];
        for (std::size_t entry = 0; entry < target.vertices.size(); ++entry) {
            const std::uint32_t vertex = target.vertices[entry];
            mesh.positions[vertex] += weight * target.positions[entry];
            if (!target.normals.empty()) {
                mesh.normals[vertex] += weight * target.normals[entry];
            }
            if (!target.tangents.empty() && !mesh.tangents.empty()) {
                mesh.tangents[vertex] += glm::vec4(weight * target.tangents[entry], 0);
            }
        }
    }
    if (!targets.empty()) {
        const auto unit = [](const glm::vec3& v) {
            return glm::dot(v, v) > 0 ? glm::normalize(v) : glm::vec3(0, 1, 0);
        };
        for (glm::vec3& normal : mesh.normals) {
            normal = unit(normal);
        }
        for (glm::vec4& tangent : mesh.tangents) {
            tangent = {unit(tangent), tangent.w};
        }
    }
    return mesh;
}

Mesh mirrored(Mesh mesh) {
    const auto reflect = [](std::vector<glm::vec3>& vectors) {
        for (glm::vec3& vector : vectors) {
            vector.x = -vector.x;
        }
    };
    reflect(mesh.positions);
    reflect(mesh.normals);
    for (glm::vec4& tangent : mesh.tangents) {
        tangent *= glm::vec4(-1, 1, 1, -1);
    }
    for (MorphTarget& target : mesh.targets) {
        reflect(target.positions);
        reflect(target.normals);
        reflect(target.tangents);
    }
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        std::swap(mesh.indices[corner + 1], mesh.indices[corner + 2]);
    }
    return mesh;
}

} // namespace marionette
