// Binding a mesh to a skeleton, and bending it with a pose.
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

/// A bone from each joint to each of its children. A last joint that can move gets half its parent's bone again, and a
/// lone root a point. `world` is the bind pose. `deforms` says which joints may move a mesh; all do if it is empty.
[[nodiscard]] std::vector<Bone> bones_of(const Skeleton& skeleton, std::span<const Transform> world,
                                         const std::vector<bool>& deforms = {});

/// Is told the share of the work that is done, from 0 to 1. Only smooth weights take long enough to call it.
using ProgressReport = std::function<void(double)>;

enum class Weighting : std::uint8_t {
    rigid,    ///< Each vertex follows its nearest bone.
    distance, ///< In proportion to 1/d^4, where d is the distance to a joint's nearest bone.
    smooth,   ///< Heat from the bones, spread over the surface. The mesh may have islands, seams and holes.
};

/// Needs at least one bone. Gives every vertex weights that sum to 1, heaviest first; they name the skeleton's joints.
[[nodiscard]] SkinWeights automatic_weights(Weighting method, const Mesh& mesh, const Skeleton& skeleton,
                                            std::span<const Bone> bones, const ProgressReport& progress = {});

/// Where one joint was when a mesh was bound to it.
struct Binding {
    int joint = 0;
    glm::dmat4 joint_from_bind{1};
};

/// The joints that move a mesh. An `Influence::joint` is an index into it.
using Skin = std::vector<Binding>;

/// Binds to every joint, in the skeleton's order. `world` is the bind pose, from `world_matrices`.
[[nodiscard]] Skin skin_at(std::span<const glm::dmat4> world);

/// For each binding, the matrix that takes a vertex from where it was bound to where the joint now has it. `world` is
/// from `world_matrices`. The first form allocates nothing.
void skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world, std::span<glm::mat4> posed_from_bind);
[[nodiscard]] std::vector<glm::mat4> skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world);

enum class Skinning : std::uint8_t {
    rigid,           ///< Each vertex follows its heaviest joint alone.
    linear,          ///< The weighted sum of the joints' matrices. It pinches where joints differ by a large turn.
    dual_quaternion, ///< Blends the joints' screw motions, which keeps volume, and their scales linearly.
};

/// The mesh in a pose. `weights` gives every vertex of `bind` an influence, and
/// `posed_from_bind` covers every joint that they name.
[[nodiscard]] Mesh skin_mesh(Skinning method, const Mesh& bind, const SkinWeights& weights,
                             std::span<const glm::mat4> posed_from_bind);

/// The same for Skinning::linear, into the positions and normals of `posed`, which are as many as those of `bind`.
/// Allocates nothing.
void skin_linearly(const Mesh& bind, const SkinWeights& weights, std::span<const glm::mat4> posed_from_bind,
                   Mesh& posed);

} // namespace marionette
