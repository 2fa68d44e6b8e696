#include "app/sandbox/rig/limbs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace marionette::sandbox {
namespace {

bool moves(const Joint& joint) {
    return joint.kind != JointKind::fixed;
}

double bone_length(int index) {
    return index == 0 ? 0.26 : std::max(0.21 * std::pow(0.72, index - 1), 0.013);
}

} // namespace

std::vector<LimbPath> find_limbs(const Skeleton& skeleton) {
    std::vector<int> children(skeleton.size());
    for (const Joint& joint : skeleton.joints()) {
        if (joint.parent != no_joint) {
            ++children[joint.parent];
        }
    }
    std::vector<LimbPath> limbs;
    for (int end = 0; end < skeleton.size(); ++end) {
        if (children[end] == 1) {
            continue;
        }
        LimbPath path{end};
        for (int above = skeleton[end].parent; above != no_joint && children[above] == 1;) {
            path.push_back(above);
            above = skeleton[above].parent;
        }
        std::reverse(path.begin(), path.end());
        if (std::any_of(path.begin(), path.end() - 1, [&](int joint) { return moves(skeleton[joint]); })) {
            limbs.push_back(std::move(path));
        }
    }
    // Sorted by base joint, so that the order holds when a limb gains or loses a bone.
    std::sort(limbs.begin(), limbs.end());
    return limbs;
}

int joint_count(const Skeleton& skeleton, const LimbPath& limb) {
    return static_cast<int>(std::count_if(limb.begin(), limb.end(), [&](int joint) { return moves(skeleton[joint]); }));
}

bool ends_in_leaf(const Skeleton& skeleton, const LimbPath& limb) {
    const std::span<const Joint> joints = skeleton.joints();
    return std::none_of(joints.begin(), joints.end(), [&](const Joint& joint) { return joint.parent == limb.back(); });
}

Skeleton make_chain(int joints) {
    Skeleton chain;
    Transform origin;
    for (int index = 0; index < joints; ++index) {
        const double length = bone_length(index);
        const double half_width = std::max(0.021 * std::pow(0.87, index), 0.0055);
        const double gap = 0.35 * half_width;
        chain.add({.name = fmt::format("joint_{}", index + 1),
                   .parent = index - 1,
                   .kind = JointKind::ball,
                   .origin = origin,
                   .box = Box{{-half_width, gap, -half_width}, {half_width, length - gap, half_width}}});
        origin.position.y = length;
    }
    chain.add({.name = fmt::format("joint_{}_end", joints), .parent = joints - 1, .origin = origin});
    return chain;
}

Skeleton with_bone_added(const Skeleton& skeleton, const LimbPath& limb) {
    std::vector<Joint> joints(skeleton.joints().begin(), skeleton.joints().end());
    const int leaf = limb.back();
    Joint tip = joints[leaf];
    tip.name.clear();
    tip.parent = leaf;
    if (!moves(tip)) { // The old tip becomes the new bone's joint.
        const Joint& last = skeleton[skeleton[leaf].parent];
        joints[leaf] = {.parent = skeleton[leaf].parent,
                        .kind = last.kind,
                        .origin = tip.origin,
                        .axis = last.axis,
                        .limits = last.limits,
                        .cone = last.cone,
                        .box = last.box};
    }
    joints.push_back(tip);
    return Skeleton(std::move(joints));
}

Skeleton with_bone_removed(const Skeleton& skeleton, const LimbPath& limb) {
    std::vector<Joint> joints(skeleton.joints().begin(), skeleton.joints().end());
    const int leaf = limb.back();
    if (!moves(joints[leaf])) { // The last joint becomes the new tip.
        Joint& last = joints[joints[leaf].parent];
        last = {.parent = last.parent, .origin = last.origin};
    }
    joints.erase(joints.begin() + leaf);
    for (Joint& joint : joints) {
        joint.parent -= joint.parent > leaf ? 1 : 0;
    }
    return Skeleton(std::move(joints));
}

} // namespace marionette::sandbox
