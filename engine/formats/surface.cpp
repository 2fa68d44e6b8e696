#include "engine/formats/surface.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace marionette {
namespace {

constexpr double crease_cosine = 0.77;      // Faces more than about 40 degrees apart meet at a crease.
constexpr std::size_t busiest_vertex = 256; // The work grows with its square, so busier ones stay faceted.

struct Corner {
    glm::vec3 position;
    std::uint32_t slot; ///< In the new mesh's indices.
    glm::dvec3 normal;  ///< Of its triangle.
    double weight;      ///< Area times angle, so neither slivers nor the way that a quad was cut tilt the normal.
};

bool is_usable(const glm::dvec3& direction) {
    return std::isnormal(glm::length(direction));
}

/// Those at one position are next to each other.
std::vector<Corner> sorted_corners(const Mesh& mesh) {
    std::vector<Corner> corners;
    corners.reserve(mesh.indices.size());
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const auto at = [&](std::size_t i) { return glm::dvec3(mesh.positions[mesh.indices[first + i % 3]]); };
        const glm::dvec3 area = glm::cross(at(1) - at(0), at(2) - at(0));
        for (std::size_t i = 0; i < 3 && is_usable(area); ++i) {
            const double angle = std::atan2(glm::length(area), glm::dot(at(i + 1) - at(i), at(i + 2) - at(i)));
            corners.push_back({glm::vec3(at(i)), static_cast<std::uint32_t>(corners.size()), glm::normalize(area),
                               glm::length(area) * angle});
        }
    }
    std::sort(corners.begin(), corners.end(), [](const Corner& a, const Corner& b) {
        return std::tie(a.position.x, a.position.y, a.position.z, a.slot) <
               std::tie(b.position.x, b.position.y, b.position.z, b.slot);
    });
    return corners;
}

bool has_normals(const Mesh& mesh) {
    return mesh.normals.size() == mesh.positions.size() &&
           std::all_of(mesh.normals.begin(), mesh.normals.end(), is_usable);
}

} // namespace

Mesh with_creased_normals(const Mesh& mesh) {
    const std::vector<Corner> corners = sorted_corners(mesh);
    Mesh result{.indices = std::vector<std::uint32_t>(corners.size())};
    for (auto begin = corners.begin(); begin != corners.end();) {
        const auto end =
            std::find_if(begin, corners.end(), [&](const Corner& next) { return next.position != begin->position; });
        const bool too_busy = static_cast<std::size_t>(end - begin) > busiest_vertex;
        const auto first_vertex = static_cast<std::ptrdiff_t>(result.normals.size());
        for (auto corner = begin; corner != end; ++corner) {
            glm::dvec3 sum = too_busy ? corner->normal : glm::dvec3(0);
            for (auto other = begin; other != end && !too_busy; ++other) {
                if (glm::dot(corner->normal, other->normal) > crease_cosine) {
                    sum += other->normal * other->weight;
                }
            }
            const glm::vec3 normal = glm::normalize(sum);
            const auto same = too_busy ? result.normals.end()
                                       : std::find(result.normals.begin() + first_vertex, result.normals.end(), normal);
            result.indices[corner->slot] = static_cast<std::uint32_t>(same - result.normals.begin());
            if (same == result.normals.end()) {
                result.positions.push_back(corner->position);
                result.normals.push_back(normal);
            }
        }
        begin = end;
    }
    return result;
}

Mesh transformed(Mesh mesh, const glm::dmat4& new_from_old) {
    for (glm::vec3& position : mesh.positions) {
        position = new_from_old * glm::dvec4(position, 1);
    }
    const glm::dmat3 linear(new_from_old);
    const double determinant = glm::determinant(linear);
    for (std::size_t first = 0; determinant < 0 && first + 2 < mesh.indices.size(); first += 3) {
        std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
    }
    if (!has_normals(mesh) || !std::isnormal(determinant)) {
        return with_creased_normals(mesh);
    }
    const glm::dmat3 for_normals = glm::transpose(glm::inverse(linear));
    for (glm::vec3& normal : mesh.normals) {
        normal = glm::normalize(for_normals * glm::dvec3(normal));
    }
    return mesh;
}

} // namespace marionette
