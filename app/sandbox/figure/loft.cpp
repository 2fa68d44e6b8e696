#include "app/sandbox/figure/loft.hpp"

#include "ik/model/surface.hpp"

namespace marionette::figure {
namespace {

std::uint32_t add_vertex(Part& part, const Ring& ring, const glm::vec3& position) {
    part.mesh.positions.push_back(position);
    part.mesh.normals.emplace_back(0);
    ik::append_influences(part.weights,
                          std::array{Influence{static_cast<std::uint32_t>(ring.joint), 1 - ring.others_weight},
                                     Influence{static_cast<std::uint32_t>(ring.other), ring.others_weight}});
    return static_cast<std::uint32_t>(part.mesh.positions.size() - 1);
}

} // namespace

void add_tube(Part& part, std::span<const Ring> rings, int sides) {
    Mesh& mesh = part.mesh;
    const std::uint32_t bottom = add_vertex(part, rings.front(), rings.front().centre);
    const std::uint32_t top = add_vertex(part, rings.back(), rings.back().centre);
    const auto count = static_cast<std::uint32_t>(sides);
    for (const Ring& ring : rings) {
        for (std::uint32_t side = 0; side < count; ++side) {
            const auto angle = static_cast<float>(full_turn * side / count);
            const std::uint32_t own = add_vertex(
                part, ring, ring.centre + glm::vec3{ring.radii.x * std::sin(angle), 0, ring.radii.y * std::cos(angle)});
            const std::uint32_t next = own - side + (side + 1) % count;
            if (&ring == &rings.front()) {
                mesh.indices.insert(mesh.indices.end(), {bottom, next, own});
            }
            if (&ring == &rings.back()) {
                mesh.indices.insert(mesh.indices.end(), {top, own, next});
            } else {
                mesh.indices.insert(mesh.indices.end(), {own, next, next + count, own, next + count, own + count});
            }
        }
    }
    ik::finish_normals(mesh);
}

void add_ellipsoid(Part& part, const glm::vec3& centre, const glm::vec3& radii, int joint) {
    const bool large = radii.y > 0.06F;
    const int bands = large ? 10 : 6;
    std::vector<Ring> rings;
    for (int band = 0; band < bands; ++band) {
        const auto angle = static_cast<float>(half_turn * (band + 0.5) / bands);
        rings.push_back({centre - glm::vec3{0, radii.y * std::cos(angle), 0},
                         glm::vec2{radii.x, radii.z} * std::sin(angle), joint});
    }
    add_tube(part, rings, large ? 18 : 10);
}

void add_sheet(Part& part, std::span<const Arc> arcs, int columns) {
    for (const Arc& arc : arcs) {
        const Ring& ring = arc.ring;
        for (int column = 0; column <= columns; ++column) {
            const float angle = glm::mix(arc.from, arc.to, static_cast<float>(column) / static_cast<float>(columns));
            const std::uint32_t own =
                add_vertex(part, ring,
                           ring.centre + glm::vec3{ring.radii.x * std::sin(angle), 0, -ring.radii.y * std::cos(angle)});
            if (column > 0 && &arc != &arcs.front()) {
                const std::uint32_t below = own - columns - 1;
                part.mesh.indices.insert(part.mesh.indices.end(), {below - 1, own - 1, own, below - 1, own, below});
            }
        }
    }
    ik::finish_normals(part.mesh);
}

} // namespace marionette::figure
