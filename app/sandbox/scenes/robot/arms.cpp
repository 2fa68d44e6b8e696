// Finds a robot's arms, tools and fingers from the shape of its tree.
#include "app/sandbox/scenes/robot/robot_model.hpp"

#include <algorithm>

namespace marionette::sandbox::robot {
namespace {

constexpr std::size_t joints_of_an_arm = 5;

/// The nearest joint at or above this one that can move.
int moving_ancestor(const Skeleton& skeleton, int joint) {
    while (joint != no_joint && skeleton[joint].kind == JointKind::fixed) {
        joint = skeleton[joint].parent;
    }
    return joint;
}

/// Fingers are ends of the tree that mimic another joint, are mimicked, or slide beside another finger.
std::vector<bool> find_fingers(const Skeleton& skeleton) {
    const auto above = [&](int joint) { return moving_ancestor(skeleton, skeleton[joint].parent); };
    std::vector<bool> coupled(skeleton.size());
    std::vector<int> sliders_on(skeleton.size() + 1); // By moving_ancestor, after those on the base.
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (const std::optional<Mimic>& mimic = skeleton[joint].mimic) {
            coupled[joint] = true;
            coupled[mimic->source] = true;
        }
        sliders_on[above(joint) + 1] += skeleton[joint].kind == JointKind::slider ? 1 : 0;
    }
    std::vector<bool> fingers(skeleton.size());
    std::vector<bool> carries_more(skeleton.size());
    for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
        if (skeleton[joint].kind == JointKind::fixed || above(joint) == no_joint) {
            continue;
        }
        const bool paired = skeleton[joint].kind == JointKind::slider && sliders_on[above(joint) + 1] > 1;
        fingers[joint] = !carries_more[joint] && (coupled[joint] || paired);
        carries_more[above(joint)] = carries_more[above(joint)] || !fingers[joint];
    }
    return fingers;
}

bool named_like_a_tool(std::string_view name) {
    constexpr std::array<std::string_view, 4> endings{"tcp", "tool", "gripper", "tip"};
    name = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return std::any_of(endings.begin(), endings.end(), [&](std::string_view ending) { return name.ends_with(ending); });
}

int tool_on(const Model& model, std::span<const Transform> rest, int last_joint) {
    int best = last_joint;
    std::pair<bool, double> best_rank{false, 0};
    for (const Link& link : model.links) {
        const std::pair rank{named_like_a_tool(link.name),
                             glm::distance(rest[link.joint].position, rest[last_joint].position)};
        if (moving_ancestor(model.skeleton, link.joint) == last_joint && rank > best_rank) {
            best = link.joint;
            best_rank = rank;
        }
    }
    return best;
}

} // namespace

std::vector<int> find_tools(const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    const std::vector<bool> fingers = find_fingers(skeleton);
    std::vector<std::size_t> depth(skeleton.size()); // In joints that move; 0 for those that do not, and fingers.
    std::vector<bool> is_end(skeleton.size());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].kind != JointKind::fixed && !fingers[joint]) {
            const int above = moving_ancestor(skeleton, skeleton[joint].parent);
            depth[joint] = 1 + (above == no_joint ? 0 : depth[above]);
            is_end[joint] = true;
            if (above != no_joint) {
                is_end[above] = false;
            }
        }
    }
    const bool has_arm = *std::max_element(depth.begin(), depth.end()) >= joints_of_an_arm;
    std::vector<Transform> rest(skeleton.size());
    forward_kinematics(skeleton, rest_pose(skeleton), rest);
    std::vector<int> tools;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (is_end[joint] && (!has_arm || depth[joint] >= joints_of_an_arm)) {
            tools.push_back(tool_on(model, rest, joint));
        }
    }
    return tools;
}

RobotArm arm_to(const Skeleton& skeleton, int effector) {
    RobotArm arm{effector};
    for (int joint = moving_ancestor(skeleton, effector); joint != no_joint;
         joint = moving_ancestor(skeleton, skeleton[joint].parent)) {
        if (!skeleton[joint].mimic) {
            arm.joints.push_back(joint);
        }
    }
    std::reverse(arm.joints.begin(), arm.joints.end());

    const std::vector<bool> fingers = find_fingers(skeleton);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        int palm = joint;
        while (palm != no_joint && fingers[palm]) {
            palm = moving_ancestor(skeleton, skeleton[palm].parent);
        }
        if (fingers[joint] && !skeleton[joint].mimic && palm == moving_ancestor(skeleton, effector)) {
            arm.jaws.push_back(joint);
        }
    }
    return arm;
}

} // namespace marionette::sandbox::robot
