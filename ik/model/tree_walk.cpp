#include "ik/model/tree_walk.hpp"

namespace marionette::ik {

std::vector<std::vector<int>> children_of(const Skeleton& skeleton) {
    std::vector<std::vector<int>> children(skeleton.joints().size());
    for (int index = 0; index < skeleton.size(); ++index) {
        if (skeleton[index].parent != no_joint) {
            children[skeleton[index].parent].push_back(index);
        }
    }
    return children;
}

std::vector<WalkStep> walk_tree(const Skeleton& skeleton) {
    const std::vector<std::vector<int>> children = children_of(skeleton);
    std::vector<WalkStep> pending;
    for (int index = skeleton.size() - 1; index >= 0; --index) {
        if (skeleton[index].parent == no_joint) {
            pending.push_back({index, 0, false});
        }
    }
    std::vector<WalkStep> steps;
    while (!pending.empty()) {
        const WalkStep step = steps.emplace_back(pending.back());
        pending.pop_back();
        if (!step.leaves) {
            pending.push_back({step.joint, step.depth, true});
            for (auto child = children[step.joint].rbegin(); child != children[step.joint].rend(); ++child) {
                pending.push_back({*child, step.depth + 1, false});
            }
        }
    }
    return steps;
}

void add_tips(Skeleton& skeleton, std::span<const Joint> tips) {
    for (const Joint& tip : tips) {
        skeleton.add({.name = skeleton[tip.parent].name + "_end", .parent = tip.parent, .origin = tip.origin});
    }
}

std::vector<bool> find_tips(const Skeleton& skeleton) {
    const std::vector<std::vector<int>> children = children_of(skeleton);
    std::vector<bool> is_tip(children.size());
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        is_tip[index] = joint.kind == JointKind::fixed && joint.parent != no_joint && children[index].empty() &&
                        children[joint.parent].size() == 1 && joint.name == skeleton[joint.parent].name + "_end";
    }
    return is_tip;
}

} // namespace marionette::ik
