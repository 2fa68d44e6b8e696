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

/// A bone from each joint to each of its children. A last joint that can move gets half its parent's bone again, and a
/// lone root a point. `world` is the bind pose. `deforms` says which joints may move a mesh; all do if it is empty.
[[nodiscard]] std::vector<Bone> bones_of(const Skeleton& skeleton, std::span<const Transform> world,
                                         const std::vector<bool>& deforms = {});

[[nodiscard]] Vec3 nearest_point(const Bone& bone, const Vec3& to);

// Each of these needs at least one bone, and gives every vertex weights that sum to 1, heaviest first.

/// Each vertex follows its nearest bone; of bones that meet at the nearest point, the later joint's.
[[nodiscard]] SkinWeights rigid_weights(std::span<const glm::vec3> positions, std::span<const Bone> bones);

/// Weights in proportion to 1/d^4, where d is the distance to a joint's nearest bone. Those under a thousandth of a
/// vertex's largest are dropped. A vertex that lies on bones is shared evenly among their joints alone.
[[nodiscard]] SkinWeights distance_weights(std::span<const glm::vec3> positions, std::span<const Bone> bones);

/// Is told the share of the work that is done, from 0 to 1.
using ProgressReport = std::function<void(double)>;

/// Each bone warms the skin that it is nearest to from inside, and the heat spreads over the surface. The mesh may have
/// islands, seams, holes, flipped or degenerate triangles and non-manifold edges, in any unit.
[[nodiscard]] SkinWeights smooth_weights(const Mesh& mesh, const Skeleton& skeleton, std::span<const Bone> bones,
                                         const ProgressReport& progress = {});

enum class Weighting : std::uint8_t { rigid, distance, smooth };

/// As the command line spells them, in the order of Weighting.
inline constexpr std::array<std::string_view, 3> weighting_names{"rigid", "distance", "smooth"};

[[nodiscard]] SkinWeights automatic_weights(Weighting method, const Mesh& mesh, const Skeleton& skeleton,
                                            std::span<const Bone> bones, const ProgressReport& progress = {});

/// Appends a vertex with these influences, which it sorts and scales to a sum of 1.
void append_vertex(std::span<Influence> influences, SkinWeights& weights);

/// How well a skeleton suits a mesh.
struct BoneFit {
    double size_ratio = 1;   ///< The bones' extent over the mesh's.
    double share_inside = 1; ///< Of the bones' length.
};
[[nodiscard]] BoneFit measure_fit(const Mesh& mesh, std::span<const Bone> bones);

} // namespace marionette
