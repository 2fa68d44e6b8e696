#include "ik/model/surface.hpp"

#include "ik/skin/directions.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace marionette::ik {
namespace {

constexpr double crease_cosine = 0.77;   // Faces more than about 40 degrees apart meet at a crease.
constexpr std::size_t max_valence = 256; // Cost is quadratic in it, so vertices above this stay faceted.

struct Corner {
    std::uint32_t vertex; ///< Of the old mesh.
    std::uint32_t slot;   ///< In the indices.
    glm::dvec3 normal;    ///< Of its triangle.
    double weight;        ///< Area times angle, so that neither slivers nor a quad's triangulation bias the normal.
};

bool is_usable(const glm::dvec3& direction) {
    return std::isnormal(glm::length(direction));
}

/// The indices of the triangles that have an area.
std::vector<std::uint32_t> usable_indices(const Mesh& mesh) {
    std::vector<std::uint32_t> indices;
    indices.reserve(mesh.indices.size());
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const auto at = [&](std::size_t i) { return glm::dvec3(mesh.positions[mesh.indices[first + i]]); };
        if (is_usable(glm::cross(at(1) - at(0), at(2) - at(0)))) {
            indices.insert(indices.end(), {mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]});
        }
    }
    return indices;
}

Corner corner_at(const Mesh& mesh, std::span<const std::uint32_t> indices, std::uint32_t slot) {
    const std::size_t own = slot % 3;
    const auto at = [&](std::size_t i) { return glm::dvec3(mesh.positions[indices[slot - own + i % 3]]); };
    const glm::dvec3 area = glm::cross(at(1) - at(0), at(2) - at(0));
    const double angle = std::atan2(glm::length(area), glm::dot(at(own + 1) - at(own), at(own + 2) - at(own)));
    return {indices[slot], slot, glm::normalize(area), glm::length(area) * angle};
}

/// The slots of a mesh's indices, in a group for each position. The groups are in the order of their first vertices,
/// so that neighbours are read together, and a vertex that is first of none has an empty one.
struct SlotGroups {
    std::vector<std::uint32_t> starts; ///< Where each group starts, and where the last ends.
    std::vector<std::uint32_t> slots;
};

/// Sorts the vertices and not the corners, of which there are six times as many.
SlotGroups group_by_position(const Mesh& mesh, std::span<const std::uint32_t> indices) {
    std::vector<std::uint32_t> uses(mesh.positions.size());
    for (const std::uint32_t vertex : indices) {
        ++uses[vertex];
    }
    std::vector<std::pair<std::array<float, 3>, std::uint32_t>> sorted;
    for (std::uint32_t vertex = 0; vertex < uses.size(); ++vertex) {
        if (const glm::vec3& at = mesh.positions[vertex]; uses[vertex] > 0) {
            sorted.emplace_back(std::array{at.x, at.y, at.z}, vertex);
        }
    }
    std::ranges::stable_sort(sorted, [](const auto& a, const auto& b) { return a.first < b.first; });
    // Each position's count moves to its first vertex, which leads the group.
    std::vector<std::uint32_t> leader_of(uses.size());
    for (std::size_t at = 0; at < sorted.size(); ++at) {
        const std::uint32_t vertex = sorted[at].second;
        const bool leads = at == 0 || sorted[at].first != sorted[at - 1].first;
        leader_of[vertex] = leads ? vertex : leader_of[sorted[at - 1].second];
        if (!leads) {
            uses[leader_of[vertex]] += std::exchange(uses[vertex], 0);
        }
    }
    SlotGroups groups{std::vector<std::uint32_t>(uses.size() + 1), std::vector<std::uint32_t>(indices.size())};
    std::partial_sum(uses.begin(), uses.end(), groups.starts.begin() + 1);
    std::vector<std::uint32_t> next = groups.starts;
    for (std::uint32_t slot = 0; slot < indices.size(); ++slot) {
        groups.slots[next[leader_of[indices[slot]]]++] = slot;
    }
    return groups;
}

bool has_normals(const Mesh& mesh) {
    return mesh.normals.size() == mesh.positions.size() &&
           std::all_of(mesh.normals.begin(), mesh.normals.end(), is_usable);
}

/// A vertex of the new mesh.
struct Split {
    std::uint32_t vertex; ///< Of the old mesh.
    glm::vec3 normal;
};

template <typename Attribute>
std::vector<Attribute> picked(const std::vector<Attribute>& all, std::span<const std::uint32_t> sources) {
    std::vector<Attribute> some(all.empty() ? 0 : sources.size());
    for (std::size_t vertex = 0; vertex < some.size(); ++vertex) {
        some[vertex] = all[sources[vertex]];
    }
    return some;
}

/// `sources` are in order. The offsets of normals and tangents go with the old normals.
MorphTarget picked(const MorphTarget& old, std::span<const std::uint32_t> sources) {
    MorphTarget target{old.morph};
    for (std::size_t entry = 0; entry < old.vertices.size(); ++entry) {
        for (const std::uint32_t& copy : std::ranges::equal_range(sources, old.vertices[entry])) {
            target.vertices.push_back(static_cast<std::uint32_t>(&copy - sources.data()));
            target.positions.push_back(old.positions[entry]);
        }
    }
    return target;
}

/// Whether two vertices at one place can be one. A morph may part any two.
bool can_merge(const Mesh& mesh, std::uint32_t a, std::uint32_t b) {
    const auto agree = [&](const auto& attribute) { return attribute.empty() || attribute[a] == attribute[b]; };
    return a == b || (mesh.targets.empty() && agree(mesh.uvs) && agree(mesh.second_uvs) && agree(mesh.colours));
}

/// Builds the new mesh, with its vertices in the old mesh's order. `indices` index `splits`.
Mesh mesh_of(const Mesh& old, const std::vector<Split>& splits, std::vector<std::uint32_t> indices) {
    std::vector<std::uint32_t> order(splits.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return splits[a].vertex < splits[b].vertex; });
    std::vector<std::uint32_t> place(splits.size());
    std::vector<std::uint32_t> sources;
    Mesh mesh{.indices = std::move(indices)};
    for (const std::uint32_t split : order) {
        place[split] = static_cast<std::uint32_t>(sources.size());
        sources.push_back(splits[split].vertex);
        mesh.normals.push_back(splits[split].normal);
    }
    mesh.positions = picked(old.positions, sources);
    mesh.uvs = picked(old.uvs, sources);
    mesh.second_uvs = picked(old.second_uvs, sources);
    mesh.colours = picked(old.colours, sources);
    for (const MorphTarget& target : old.targets) {
        mesh.targets.push_back(picked(target, sources));
    }
    for (std::uint32_t& index : mesh.indices) {
        index = place[index];
    }
    return mesh;
}

} // namespace

Mesh with_creased_normals(const Mesh& mesh) {
    const std::vector<std::uint32_t> old_indices = usable_indices(mesh);
    if (!mesh.targets.empty() && old_indices.size() < mesh.indices.size()) { // A morph may give those an area.
        Mesh smooth = mesh;
        finish_normals(smooth);
        return smooth;
    }
    const SlotGroups groups = group_by_position(mesh, old_indices);
    std::vector<Split> splits;
    std::vector<std::uint32_t> indices(old_indices.size());
    std::vector<Corner> corners;
    for (std::size_t group = 0; group + 1 < groups.starts.size(); ++group) {
        corners.clear();
        for (std::uint32_t at = groups.starts[group]; at < groups.starts[group + 1]; ++at) {
            corners.push_back(corner_at(mesh, old_indices, groups.slots[at]));
        }
        const bool faceted = corners.size() > max_valence;
        const auto first_vertex = static_cast<std::ptrdiff_t>(splits.size());
        for (const Corner& corner : corners) {
            glm::dvec3 sum = faceted ? corner.normal : glm::dvec3(0);
            for (auto other = corners.begin(); other != corners.end() && !faceted; ++other) {
                if (glm::dot(corner.normal, other->normal) > crease_cosine) {
                    sum += other->normal * other->weight;
                }
            }
            const glm::vec3 normal = glm::normalize(sum);
            const auto is_alike = [&](const Split& split) {
                return split.normal == normal && can_merge(mesh, split.vertex, corner.vertex);
            };
            const auto same =
                faceted ? splits.end() : std::find_if(splits.begin() + first_vertex, splits.end(), is_alike);
            indices[corner.slot] = static_cast<std::uint32_t>(same - splits.begin());
            if (same == splits.end()) {
                splits.push_back({corner.vertex, normal});
            }
        }
    }
    return mesh_of(mesh, splits, std::move(indices));
}

void finish_normals(Mesh& mesh) {
    std::vector<glm::dvec3> of_faces(mesh.positions.size(), glm::dvec3(0));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return glm::dvec3(mesh.positions[mesh.indices[first + i]]); };
        const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t i = 0; i < 3; ++i) {
            of_faces[mesh.indices[first + i]] += area;
        }
    }
    mesh.normals.resize(mesh.positions.size(), glm::vec3(0));
    for (std::size_t vertex = 0; vertex < of_faces.size(); ++vertex) {
        const glm::dvec3 given = mesh.normals[vertex];
        const glm::dvec3 normal = is_usable(given) ? given : of_faces[vertex];
        mesh.normals[vertex] = is_usable(normal) ? glm::normalize(normal) : glm::dvec3(0, 1, 0);
    }
}

void append_triangles(Mesh& mesh, const Mesh& more) {
    for (const std::uint32_t index : more.indices) {
        mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.positions.size()));
    }
    mesh.positions.insert(mesh.positions.end(), more.positions.begin(), more.positions.end());
    mesh.normals.insert(mesh.normals.end(), more.normals.begin(), more.normals.end());
}

void append_influences(SkinWeights& weights, std::span<const Influence> influences) {
    double sum = 0;
    for (const Influence& influence : influences) {
        sum += std::max(influence.weight, 0.0F);
    }
    for (const Influence& influence : influences) {
        if (influence.weight > 0) {
            weights.influences.push_back({influence.joint, static_cast<float>(influence.weight / sum)});
        }
    }
    if (sum == 0) {
        weights.influences.push_back({0, 1});
    }
    weights.starts.push_back(static_cast<std::uint32_t>(weights.influences.size()));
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
    const glm::dmat3 for_normals = std::isnormal(determinant) ? glm::transpose(glm::inverse(linear)) : glm::dmat3(1);
    deform_tangents_and_targets(mesh, [&](std::size_t /*vertex*/) { return LocalMap{linear, for_normals}; });
    if (!has_normals(mesh) || !std::isnormal(determinant)) {
        return with_creased_normals(mesh);
    }
    for (glm::vec3& normal : mesh.normals) {
        normal = glm::normalize(for_normals * glm::dvec3(normal));
    }
    return mesh;
}

} // namespace marionette::ik
