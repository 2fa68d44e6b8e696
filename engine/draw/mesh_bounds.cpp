#include "engine/draw/mesh_bounds.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <map>

namespace marionette::inline draw {
namespace {

std::uint32_t heaviest_joint(const SkinWeights& weights, std::size_t vertex) {
    if (weights.influences.empty() || weights.starts[vertex] == weights.starts[vertex + 1]) {
        return 0;
    }
    const auto all = weights.influences.begin();
    return std::ranges::max_element(all + weights.starts[vertex], all + weights.starts[vertex + 1], {},
                                    &Influence::weight)
        ->joint;
}

} // namespace

std::vector<Bounds> bounds_by_joint(const Mesh& mesh, const SkinWeights& weights) {
    std::map<std::uint32_t, std::pair<glm::vec3, glm::vec3>> corners;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const glm::vec3& position = mesh.positions[vertex];
        auto& [low, high] = corners.try_emplace(heaviest_joint(weights, vertex), position, position).first->second;
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    std::vector<Bounds> bounds;
    bounds.reserve(corners.size());
    for (const auto& [joint, box] : corners) {
        bounds.push_back({joint, box.first / 2.0F + box.second / 2.0F, box.second / 2.0F - box.first / 2.0F});
    }
    const auto largest =
        std::ranges::max_element(bounds, {}, [](const Bounds& box) { return glm::length(box.half_size); });
    std::rotate(bounds.begin(), largest, bounds.end());
    return bounds;
}

} // namespace marionette::inline draw
