#include "ik/model/primitives.hpp"

#include "ik/model/surface.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace marionette::ik {
namespace {

constexpr int sectors = 24;
constexpr float sector_rad = 2 * std::numbers::pi_v<float> / sectors;

/// A circle about the Z axis.
struct Ring {
    float radius;
    float z;
};

/// The surface of revolution about Z of an outline that runs from bottom to top.
Mesh lathe(const std::vector<Ring>& outline) {
    Mesh mesh;
    for (const Ring& ring : outline) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (int sector = 0; sector < sectors; ++sector) {
            const float angle = sector_rad * static_cast<float>(sector);
            mesh.positions.emplace_back(ring.radius * std::cos(angle), ring.radius * std::sin(angle), ring.z);
            if (first > 0) {
                const std::uint32_t here = first + sector;
                const std::uint32_t next = first + (sector + 1) % sectors;
                mesh.indices.insert(mesh.indices.end(),
                                    {here - sectors, next - sectors, next, here - sectors, next, here});
            }
        }
    }
    return with_creased_normals(mesh);
}

Mesh rounded_rod(float radius, float bottom, float top) {
    constexpr int steps = sectors / 4;
    std::vector<Ring> outline(2 * (steps + 1));
    for (int step = 0; step <= steps; ++step) {
        const float from_axis = radius * std::sin(sector_rad * static_cast<float>(step));
        const float beyond_end = radius * std::sin(sector_rad * static_cast<float>(steps - step));
        outline[step] = {from_axis, bottom - beyond_end};
        outline[outline.size() - 1 - step] = {from_axis, top + beyond_end};
    }
    return lathe(outline);
}

} // namespace

Mesh box_mesh() {
    Mesh mesh{.indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                          2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    for (int corner = 0; corner < 8; ++corner) {
        mesh.positions.push_back(glm::vec3(corner % 2, corner / 2 % 2, corner / 4) - 0.5F);
    }
    return with_creased_normals(mesh);
}

Mesh cylinder_mesh() {
    return lathe({{0, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {0, 0.5F}});
}

Mesh sphere_mesh() {
    return rounded_rod(0.5F, 0, 0);
}

Mesh capsule_mesh(float radius, float length) {
    return rounded_rod(radius, 0, length);
}

Mesh bone_mesh() {
    constexpr float waist = 0.18F;
    constexpr std::array<glm::vec3, 4> ring{{{0, waist, 0.5F}, {0.5F, waist, 0}, {0, waist, -0.5F}, {-0.5F, waist, 0}}};
    Mesh mesh;
    const auto add = [&](const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
        for (const glm::vec3& corner : {a, b, c}) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.push_back(corner);
            mesh.normals.push_back(glm::normalize(glm::cross(b - a, c - a)));
        }
    };
    for (std::size_t side = 0; side < ring.size(); ++side) {
        add(ring[side], ring[(side + 1) % ring.size()], {0, 1, 0});
        add(ring[(side + 1) % ring.size()], ring[side], {0, 0, 0});
    }
    return mesh;
}

} // namespace marionette::ik
