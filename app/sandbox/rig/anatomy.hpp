#pragma once

#include "ik/puppet/whole_body.hpp"

#include <marionette/retarget.hpp>

namespace marionette::sandbox {

/// A humanoid's bones. None for any other rig, nor for a robot, whose joints have their own limits.
[[nodiscard]] BoneMap humanoid_bones(const Model& model, const Skeleton& skeleton, const Transform& base);

/// Gives a humanoid's bones a person's stiffness, and a person's limits wherever the file has none, as in glTF and BVH.
/// Knees and elbows become hinges. Joints that lie between two bones are locked.
void apply_anatomy(const BoneMap& bones, ik::WholeBodySetup& setup);

/// If the leg from the hub to `foot` is straight, limits its knee to stay a little bent. A straight leg is singular:
/// pushed along its length, it has no side to bend to.
void unlock_knee(int foot, ik::WholeBodySetup& setup);

} // namespace marionette::sandbox
