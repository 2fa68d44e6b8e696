#include "ik/skin/islands.hpp"

#include <algorithm>
#include <numeric>

namespace marionette::ik {
namespace {

/// Union-find. A set's root is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

    std::uint32_t root_of(std::uint32_t member) {
        while (parent_[member] != member) {
            member = parent_[member] = parent_[parent_[member]];
        }
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = root_of(a);
        const std::uint32_t second = root_of(b);
        parent_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::uint32_t> parent_;
};

/// Well above the rounding error between a seam's duplicate vertices, and well below any real edge's length.
double weld_distance(const Mesh& mesh) {
    constexpr double edge_fraction = 2e-3;
    std::vector<double> edges{0};
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        edges.push_back(
            glm::distance(Vec3(mesh.positions[mesh.indices[corner]]), Vec3(mesh.positions[mesh.indices[corner + 1]])));
    }
    const auto median = edges.begin() + std::ssize(edges) / 2;
    std::nth_element(edges.begin(), median, edges.end());
    return edge_fraction * *median;
}

/// Sweep and prune, along a skew direction so that a grid-aligned model gives each vertex few candidates.
DisjointSets weld(const Mesh& mesh) {
    constexpr std::size_t max_compared = 256;
    const Vec3 skew = glm::normalize(Vec3{0.5377, 0.7193, 0.4391});
    std::vector<std::pair<double, std::uint32_t>> order;
    order.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) {
        order.emplace_back(glm::dot(skew, Vec3(position)), order.size());
    }
    std::sort(order.begin(), order.end());
    const double width = weld_distance(mesh);
    DisjointSets welded(order.size());
    for (std::size_t a = 0; a < order.size(); ++a) {
        const std::size_t end = std::min(order.size(), a + max_compared);
        for (std::size_t b = a + 1; b < end && order[b].first - order[a].first <= width; ++b) {
            if (glm::distance(Vec3(mesh.positions[order[a].second]), Vec3(mesh.positions[order[b].second])) <= width) {
                welded.join(order[a].second, order[b].second);
            }
        }
    }
    return welded;
}

/// Every vertex, by its first triangle. Neighbours are then near in memory, as they seldom are in a mesh's own order.
std::vector<std::uint32_t> in_order_of_use(const Mesh& mesh) {
    std::vector<std::uint32_t> order;
    order.reserve(mesh.positions.size());
    std::vector<bool> is_listed(mesh.positions.size());
    const auto list = [&](std::uint32_t vertex) {
        if (!is_listed[vertex]) {
            is_listed[vertex] = true;
            order.push_back(vertex);
        }
    };
    std::ranges::for_each(mesh.indices, list);
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        list(vertex);
    }
    return order;
}

} // namespace

Islands find_islands(const Mesh& mesh) {
    DisjointSets welded = weld(mesh);
    DisjointSets connected = welded;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        connected.join(mesh.indices[corner], mesh.indices[corner - corner % 3]);
    }
    Islands found{.locations = std::vector<Islands::Location>(mesh.positions.size())};
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (connected.root_of(vertex) == vertex) {
            found.locations[vertex].island = static_cast<std::uint32_t>(found.islands.size());
            found.islands.emplace_back();
        }
    }
    for (const std::uint32_t vertex : in_order_of_use(mesh)) {
        if (welded.root_of(vertex) == vertex) {
            const std::uint32_t island = found.locations[connected.root_of(vertex)].island;
            std::vector<Vec3>& points = found.islands[island].points;
            found.locations[vertex] = {island, static_cast<std::uint32_t>(points.size())};
            points.emplace_back(mesh.positions[vertex]);
        }
    }
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        found.locations[vertex] = found.locations[welded.root_of(vertex)];
    }
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        const auto [island, a] = found.locations[mesh.indices[corner]];
        const std::uint32_t b = found.locations[mesh.indices[corner + 1]].point;
        const std::uint32_t c = found.locations[mesh.indices[corner + 2]].point;
        if (a != b && b != c && c != a) {
            found.islands[island].indices.insert(found.islands[island].indices.end(), {a, b, c});
        }
    }
    return found;
}

} // namespace marionette::ik
