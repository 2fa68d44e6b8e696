#pragma once

#include <marionette/skin.hpp>

namespace marionette::ik {

[[nodiscard]] Vec3 nearest_point(const Bone& bone, const Vec3& to);

// Each of these needs at least one bone, and gives every vertex weights that sum to 1, heaviest first.

/// Each vertex follows its nearest bone. A tie goes to the later joint.
[[nodiscard]] SkinWeights rigid_weights(std::span<const glm::vec3> positions, std::span<const Bone> bones);

/// Weights in proportion to 1/d^4, where d is the distance to a joint's nearest bone. Those under a thousandth of a
/// vertex's largest are dropped. A vertex that lies on bones is shared evenly among their joints alone.
[[nodiscard]] SkinWeights distance_weights(std::span<const glm::vec3> positions, std::span<const Bone> bones);

/// Bone heat: each bone heats the surface nearest to it, and the heat diffuses. The mesh may have islands, seams,
/// holes, flipped or degenerate triangles and non-manifold edges, in any unit.
[[nodiscard]] SkinWeights smooth_weights(const Mesh& mesh, const Skeleton& skeleton, std::span<const Bone> bones,
                                         const ProgressReport& progress = {});

/// Appends a vertex with these influences, which it sorts and scales to a sum of 1.
void append_vertex(std::span<Influence> influences, SkinWeights& weights);

/// How well a skeleton suits a mesh.
struct BoneFit {
    double size_ratio = 1;   ///< The diagonal of the bones' bounding box, divided by the mesh's.
    double share_inside = 1; ///< The fraction of the bones' length that is inside the mesh.
};
[[nodiscard]] BoneFit measure_fit(const Mesh& mesh, std::span<const Bone> bones);

} // namespace marionette::ik
