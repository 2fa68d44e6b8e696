#include "ik/skin/directions.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace marionette::ik {
namespace {

/// The offset of a unit vector, which shrinks by as much as that vector must to be of unit length again.
glm::vec3 deformed_offset(const glm::dmat3& matrix, const glm::dvec3& unit, const glm::dvec3& offset) {
    const double length = glm::length(matrix * unit);
    return std::isnormal(length) ? matrix * offset / length : offset;
}

} // namespace

void deform_tangents_and_targets(Mesh& mesh, const std::function<LocalMap(std::size_t vertex)>& map_at) {
    for (MorphTarget& target : mesh.targets) {
        for (std::size_t entry = 0; entry < target.vertices.size(); ++entry) {
            const std::uint32_t vertex = target.vertices[entry];
            const LocalMap map = map_at(vertex);
            target.positions[entry] = map.along * glm::dvec3(target.positions[entry]);
            if (!target.normals.empty() && !mesh.normals.empty()) {
                target.normals[entry] = deformed_offset(map.across, mesh.normals[vertex], target.normals[entry]);
            }
            if (!target.tangents.empty() && !mesh.tangents.empty()) {
                target.tangents[entry] =
                    deformed_offset(map.along, glm::vec3(mesh.tangents[vertex]), target.tangents[entry]);
            }
        }
    }
    for (std::size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
        const LocalMap map = map_at(vertex);
        glm::vec4& tangent = mesh.tangents[vertex];
        if (const glm::dvec3 along = map.along * glm::dvec3(tangent); std::isnormal(glm::length(along))) {
            tangent = {glm::normalize(along), glm::determinant(map.across) < 0 ? -tangent.w : tangent.w};
        }
    }
}

} // namespace marionette::ik
