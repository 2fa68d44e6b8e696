#pragma once

#include "ik/skeleton/skeleton.hpp"
#include "ik/skin/mesh.hpp"

namespace marionette {

/// A segment that moves with one joint, in the mesh's space.
struct Bone {
    int joint = 0;
    Vec3 start{0};
    Vec3 end{0};
};

/// A bone from each joint to each of its children, and a point for a root that has none. `world` is the bind pose.
[[nodiscard]] std::vector<Bone> bones_of(const Skeleton& skeleton, std::span<const Transform> world);

/// Influences with less than this share of a vertex's largest are dropped.
inline constexpr double negligible_influence = 0.02;

/// Weights in proportion to 1/d^4, where d is the distance to a joint's nearest bone. A vertex that lies on bones is
/// shared evenly among their joints alone. There must be at least one bone.
[[nodiscard]] SkinWeights distance_weights(std::span<const glm::vec3> positions, std::span<const Bone> bones);

} // namespace marionette
