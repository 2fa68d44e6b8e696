#include "ik/skin/islands.hpp"

#include <algorithm>
#include <numeric>

namespace marionette::ik {
namespace {

/// Each set is named by its lowest member.
class Sets {
public:
    explicit Sets(std::size_t count) : above_(count) { std::iota(above_.begin(), above_.end(), 0); }

    std::uint32_t name_of(std::uint32_t member) {
        while (above_[member] != member) {
            member = above_[member] = above_[above_[member]];
        }
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = name_of(a);
        const std::uint32_t second = name_of(b);
        above_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::uint32_t> above_;
};

/// Far above what rounding in a file leaves at a seam, and far below any edge that was meant.
double seam_width(const Mesh& mesh) {
    constexpr double share_of_edge = 2e-3;
    std::vector<double> edges{0};
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        edges.push_back(
            glm::distance(Vec3(mesh.positions[mesh.indices[corner]]), Vec3(mesh.positions[mesh.indices[corner + 1]])));
    }
    const auto median = edges.begin() + std::ssize(edges) / 2;
    std::nth_element(edges.begin(), median, edges.end());
    return share_of_edge * *median;
}

/// Sorted along a direction that no model is aligned with, each vertex has only a few others to be compared with.
Sets weld(const Mesh& mesh) {
    constexpr std::size_t most_compared = 256;
    const Vec3 skew = glm::normalize(Vec3{0.5377, 0.7193, 0.4391});
    std::vector<std::pair<double, std::uint32_t>> order;
    order.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) {
        order.emplace_back(glm::dot(skew, Vec3(position)), order.size());
    }
    std::sort(order.begin(), order.end());
    const double width = seam_width(mesh);
    Sets twins(order.size());
    for (std::size_t a = 0; a < order.size(); ++a) {
        const std::size_t end = std::min(order.size(), a + most_compared);
        for (std::size_t b = a + 1; b < end && order[b].first - order[a].first <= width; ++b) {
            if (glm::distance(Vec3(mesh.positions[order[a].second]), Vec3(mesh.positions[order[b].second])) <= width) {
                twins.join(order[a].second, order[b].second);
            }
        }
    }
    return twins;
}

} // namespace

Islands find_islands(const Mesh& mesh) {
    Sets twins = weld(mesh);
    Sets connected = twins;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        connected.join(mesh.indices[corner], mesh.indices[corner - corner % 3]);
    }
    Islands found{.places = std::vector<Islands::Place>(mesh.positions.size())};
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (twins.name_of(vertex) != vertex) {
            found.places[vertex] = found.places[twins.name_of(vertex)];
            continue;
        }
        if (connected.name_of(vertex) == vertex) {
            found.places[vertex].island = static_cast<std::uint32_t>(found.islands.size());
            found.islands.emplace_back();
        }
        const std::uint32_t island = found.places[connected.name_of(vertex)].island;
        std::vector<Vec3>& points = found.islands[island].points;
        found.places[vertex] = {island, static_cast<std::uint32_t>(points.size())};
        points.emplace_back(mesh.positions[vertex]);
    }
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        const auto [island, a] = found.places[mesh.indices[corner]];
        const std::uint32_t b = found.places[mesh.indices[corner + 1]].point;
        const std::uint32_t c = found.places[mesh.indices[corner + 2]].point;
        if (a != b && b != c && c != a) {
            found.islands[island].indices.insert(found.islands[island].indices.end(), {a, b, c});
        }
    }
    return found;
}

} // namespace marionette::ik
