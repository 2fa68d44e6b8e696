#include "app/editor/view/placing.hpp"

namespace marionette::editor {

std::optional<Vec3> place_inside(std::span<const Part> parts, const Ray& ray) {
    std::vector<std::pair<double, bool>> crossings; // The distance along the ray, and whether it hits a front face.
    for (const Part& part : parts) {
        const Mesh& mesh = part.mesh;
        for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
            const Vec3 corner = mesh.positions[mesh.indices[at]];
            const Vec3 first = Vec3(mesh.positions[mesh.indices[at + 1]]) - corner;
            const Vec3 second = Vec3(mesh.positions[mesh.indices[at + 2]]) - corner;
            const Vec3 normal = glm::cross(first, second);
            const double facing = -glm::dot(ray.direction, normal);
            const Vec3 side = glm::cross(ray.origin - corner, ray.direction);
            const double u = glm::dot(second, side) / facing;
            const double v = -glm::dot(first, side) / facing;
            if (const double along = glm::dot(ray.origin - corner, normal) / facing;
                u >= 0 && v >= 0 && u + v <= 1 && along > 0) {
                crossings.emplace_back(along, facing > 0);
            }
        }
    }
    if (crossings.empty()) {
        return std::nullopt;
    }
    std::sort(crossings.begin(), crossings.end());
    const auto entry = crossings.begin();
    const auto exit =
        std::find_if(entry, crossings.end(), [&](const auto& each) { return each.second != entry->second; });
    return ray.origin + ray.direction * (entry->first + (exit == crossings.end() ? entry : exit)->first) / 2.0;
}

} // namespace marionette::editor
