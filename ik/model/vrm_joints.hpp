#pragma once

#include <marionette/vrm.hpp>

#include <algorithm>
#include <span>

namespace marionette::ik {

/// Calls `visit` with each joint index of a Vrm, which may be const.
template <typename AnyVrm, typename Visit>
void for_each_joint(AnyVrm& vrm, const Visit& visit) {
    for (auto& spring : vrm.springs) {
        for (auto& swinging : spring.joints) {
            visit(swinging.joint);
        }
        if (spring.centre != no_joint) {
            visit(spring.centre);
        }
    }
    for (auto& collider : vrm.colliders) {
        visit(collider.joint);
    }
    for (auto& constraint : vrm.constraints) {
        visit(constraint.joint);
        visit(constraint.source);
    }
}

/// Gives each joint its entry of `new_indices`, and puts each spring's joints in the new skeleton's order.
inline void renumber_joints(Vrm& vrm, std::span<const int> new_indices) {
    for_each_joint(vrm, [&](int& joint) { joint = new_indices[joint]; });
    for (Spring& spring : vrm.springs) {
        std::ranges::stable_sort(spring.joints, {}, &SpringJoint::joint);
    }
}

} // namespace marionette::ik
