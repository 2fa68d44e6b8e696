// Binding a mesh to a skeleton, and deforming it with a pose.
#pragma once

#include <marionette/mesh.hpp>
#include <marionette/skeleton.hpp>

namespace marionette {

/// A segment that moves with one joint, in the mesh's space.
struct Bone {
    int joint = 0;
    Vec3 start{0};
    Vec3 end{0};
};

/// A bone from each joint to each of its children. A movable leaf joint extends its parent's bone by half, and a lone
/// root gets a point. `world` is the bind pose. `deforms` says which joints may move a mesh; all may if it is empty.
[[nodiscard]] std::vector<Bone> bones_of(const Skeleton& skeleton, std::span<const Transform> world,
                                         const std::vector<bool>& deforms = {});

/// Receives the fraction of the work done, from 0 to 1. Only smooth weights take long enough to call it.
using ProgressReport = std::function<void(double)>;

enum class Weighting : std::uint8_t {
    rigid,    ///< Each vertex follows its nearest bone.
    distance, ///< In proportion to 1/d^4, where d is the distance to a joint's nearest bone.
    smooth,   ///< Bone heat, diffused over the surface. The mesh may have islands, seams and holes.
};

/// Needs at least one bone. Each vertex's weights sum to 1, are sorted largest first, and index the skeleton's joints.
[[nodiscard]] SkinWeights automatic_weights(Weighting method, const Mesh& mesh, const Skeleton& skeleton,
                                            std::span<const Bone> bones, const ProgressReport& progress = {});

/// A joint and its inverse bind matrix.
struct Binding {
    int joint = 0;
    glm::dmat4 joint_from_bind{1};
};

/// The joints that move a mesh. An `Influence::joint` is an index into it.
using Skin = std::vector<Binding>;

/// Binds to every joint, in the skeleton's order. `world` is the bind pose, from `world_matrices`.
[[nodiscard]] Skin skin_at(std::span<const glm::dmat4> world);

/// For each binding, the matrix that takes a vertex from the bind pose to the current pose. `world` is from
/// `world_matrices`. The first overload allocates nothing.
void skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world, std::span<glm::mat4> posed_from_bind);
[[nodiscard]] std::vector<glm::mat4> skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world);

enum class Skinning : std::uint8_t {
    rigid,           ///< Each vertex follows only the joint with the largest weight.
    linear,          ///< Linear blend skinning. It loses volume where joints differ by a large rotation.
    dual_quaternion, ///< Blends the joints' screw motions, which keeps volume, and their scales linearly.
};

/// The deformed mesh. Every vertex of `bind` needs an influence, and every joint that they name needs a matrix.
[[nodiscard]] Mesh skin_mesh(Skinning method, const Mesh& bind, const SkinWeights& weights,
                             std::span<const glm::mat4> posed_from_bind);

/// Linear blend skinning into the positions and normals of `posed`, which must be sized like `bind`. Allocates nothing.
void skin_linearly(const Mesh& bind, const SkinWeights& weights, std::span<const glm::mat4> posed_from_bind,
                   Mesh& posed);

} // namespace marionette
