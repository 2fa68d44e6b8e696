#pragma once

#include <marionette/skin.hpp>

namespace marionette {

/// Open at both ends, along Y from `foot`. A ring has `sides` + 1 vertices: the last is the first again, as at a seam.
inline Mesh tube(const glm::vec3& foot, float radius, float length, std::uint32_t rings, std::uint32_t sides) {
    Mesh mesh;
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const double angle = full_turn * side / sides;
            mesh.normals.emplace_back(std::sin(angle), 0, std::cos(angle));
            const float height = length * static_cast<float>(ring) / static_cast<float>(rings - 1);
            mesh.positions.push_back(foot + radius * mesh.normals.back() + glm::vec3(0, height, 0));
            if (const std::uint32_t at = ring * (sides + 1) + side; ring > 0 && side > 0) {
                mesh.indices.insert(mesh.indices.end(),
                                    {at, at - 1, at - sides - 2, at, at - sides - 2, at - sides - 1});
            }
        }
    }
    return mesh;
}

inline Mesh joined(Mesh first, const Mesh& second) {
    for (const std::uint32_t index : second.indices) {
        first.indices.push_back(index + static_cast<std::uint32_t>(first.positions.size()));
    }
    first.positions.insert(first.positions.end(), second.positions.begin(), second.positions.end());
    first.normals.insert(first.normals.end(), second.normals.begin(), second.normals.end());
    return first;
}

/// Balls along Y from the origin, each `length` long, and a fixed tip.
inline Skeleton upright_chain(int bones, double length) {
    Skeleton chain;
    for (int joint = 0; joint <= bones; ++joint) {
        chain.add({.parent = joint - 1,
                   .kind = joint < bones ? JointKind::ball : JointKind::fixed,
                   .origin = {.position = {0, joint > 0 ? length : 0, 0}}});
    }
    return chain;
}

inline std::vector<Bone> resting_bones(const Skeleton& skeleton) {
    Pose world(skeleton.size());
    forward_kinematics(skeleton, rest_pose(skeleton), world);
    return bones_of(skeleton, world);
}

} // namespace marionette
