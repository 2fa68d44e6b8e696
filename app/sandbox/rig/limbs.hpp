#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::sandbox {

inline constexpr int fewest_joints = 2;
inline constexpr int most_joints = 50;

/// A run of joints with no branch on the way, from the first that may move to the effector: a leaf or a fork.
using LimbPath = std::vector<int>;

/// Every limb that has a joint to move, nearer the root first.
[[nodiscard]] std::vector<LimbPath> find_limbs(const Skeleton& skeleton);

/// How many of its joints can move.
[[nodiscard]] int joint_count(const Skeleton& skeleton, const LimbPath& limb);

[[nodiscard]] bool ends_in_leaf(const Skeleton& skeleton, const LimbPath& limb);

/// Ball joints that stand up along +Y and taper, with a fixed tip. A bone's length does not depend on the count, so
/// the first two always have a useful reach.
[[nodiscard]] Skeleton make_chain(int joints);

/// The skeleton with one more bone, like the last, on a limb that ends in a leaf.
[[nodiscard]] Skeleton with_bone_added(const Skeleton& skeleton, const LimbPath& limb);

/// The skeleton without the last bone of a limb that ends in a leaf.
[[nodiscard]] Skeleton with_bone_removed(const Skeleton& skeleton, const LimbPath& limb);

} // namespace marionette::sandbox
