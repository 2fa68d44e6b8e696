#pragma once

#include "app/sandbox/user/capsule.hpp"

#include <marionette/retarget.hpp>

namespace marionette::sandbox {

/// What a hand can take hold of: all that moves with one joint. In metres, along the axes of that joint's frame.
struct BodyPart {
    int joint = no_joint;
    Capsule capsule;
    std::vector<Vec3> hull; ///< Its outermost points.
};

/// A part for each joint that carries a mesh or, in a model with none, a box or a bone; so control bones have none.
/// Parents come first. With a humanoid's `bones`, fingers belong to the hand, toes to the foot and twist bones to their
/// limb. `skeleton` is the model's unless that has no meshes, and `base` scales it to metres.
[[nodiscard]] std::vector<BodyPart> find_body_parts(const Model& model, const Skeleton& skeleton, const Pose& pose,
                                                    const Transform& base, const BoneMap& bones);

} // namespace marionette::sandbox
