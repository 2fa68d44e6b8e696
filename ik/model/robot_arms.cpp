// Finds a robot's arms, tools and fingers from the shape of its tree and the names in it.
#include "ik/model/robot_steps.hpp"

#include <algorithm>
#include <cctype>

namespace marionette::ik {
namespace {

constexpr int joints_of_an_arm = 5;
constexpr int joints_to_a_palm = 3;
constexpr double finger_share = 0.6; // A finger is shorter than this much of its arm.

using Words = std::initializer_list<std::string_view>;

/// In lower case, with each word between underscores, and no digits: `leftTool0` gives `_left_tool_`.
std::string words_of(std::string_view name) {
    std::string words = "_";
    bool after_lower = false;
    for (const unsigned char letter : name) {
        if (words.back() != '_' && (std::isalpha(letter) == 0 || (after_lower && std::isupper(letter) != 0))) {
            words += '_';
        }
        if (std::isalpha(letter) != 0) {
            words += static_cast<char>(std::tolower(letter));
        }
        after_lower = std::islower(letter) != 0;
    }
    return words + '_';
}

bool has_any(const std::string& words, Words wanted) {
    return std::ranges::any_of(wanted, [&](std::string_view one) { return words.find(words_of(one)) != words.npos; });
}

/// How much a link's name suggests the place that does the work.
int tool_rank(const std::string& words) {
    if (has_any(words, {"camera", "cam", "optical", "depth", "imu", "lidar", "range", "sensor", "accelerometer", "ft",
                        "light", "marker", "realsense"})) {
        return -1;
    }
    if (has_any(words, {"fingertip", "finger", "knuckle"})) {
        return -1;
    }
    if (has_any(words, {"tcp", "grasp", "grasptarget", "grasping", "pinch"})) {
        return 4;
    }
    if (has_any(words, {"tool", "tip", "gripper", "end_effector", "endeffector", "endpoint", "eef"})) {
        return 3;
    }
    return has_any(words, {"ee", "flange"}) ? 2 : has_any(words, {"palm", "hand"}) ? 1 : 0;
}

class LimbFinder {
public:
    explicit LimbFinder(const Model& model)
        : skeleton_(model.skeleton), rest_(frames_at(skeleton_, values_at_rest(skeleton_))), nodes_(rest_.size()) {
        for (const Link& link : model.links) {
            if (link.joint != no_joint) {
                nodes_[link.joint].link_words = words_of(link.name);
            }
        }
        for (int joint = 0; joint < skeleton_.size(); ++joint) {
            Node& node = nodes_[joint];
            const int parent = skeleton_[joint].parent;
            node.joint_words = words_of(skeleton_[joint].name);
            node.above = parent == no_joint ? no_joint : moves(parent) ? parent : nodes_[parent].above;
            node.depth = (node.above == no_joint ? 0 : nodes_[node.above].depth) + (moves(joint) ? 1 : 0);
            node.length = node.above == no_joint ? 0 : nodes_[parent].length + offset(joint);
        }
        find_fingers();
    }

    [[nodiscard]] std::vector<int> palms() const {
        std::vector<int> palms(nodes_.size(), no_joint);
        for (int joint = 0; joint < skeleton_.size(); ++joint) {
            if (const Node& node = nodes_[joint]; node.above != no_joint) {
                palms[joint] = palms[node.above] != no_joint ? palms[node.above]
                               : node.is_finger              ? node.above
                                                             : no_joint;
            }
        }
        return palms;
    }

    /// The last joint of each limb, but for heads, and legs if there are also arms.
    [[nodiscard]] std::vector<int> arm_ends(std::span<const int> palms, bool& has_legs) const {
        std::vector<bool> is_end(nodes_.size());
        for (int joint = 0; joint < skeleton_.size(); ++joint) {
            is_end[joint] = moves(joint) && palms[joint] == no_joint;
            if (is_end[joint] && nodes_[joint].above != no_joint) {
                is_end[nodes_[joint].above] = false;
            }
        }
        std::vector<int> ends;
        for (int joint = 0; joint < skeleton_.size(); ++joint) {
            if (is_end[joint]) {
                ends.push_back(joint);
            }
        }
        const auto drop_unless_all = [&](const auto& is_dropped) {
            return !std::ranges::all_of(ends, is_dropped) && std::erase_if(ends, is_dropped) > 0;
        };
        drop_unless_all([&](int end) { return is_named(end, {"head", "neck", "wheel", "caster", "pan_tilt", "ptu"}); });
        const std::size_t limbs = ends.size();
        has_legs = drop_unless_all([&](int end) { return is_leg(end, limbs); });
        drop_unless_all([&](int end) { return nodes_[end].depth < (has_legs ? joints_to_a_palm : joints_of_an_arm); });
        return ends;
    }

    /// Of the links that are fixed to a joint, the best named, and then the farthest.
    [[nodiscard]] int tool_on(int last_joint) const {
        int best = last_joint;
        const auto rank = [&](int joint) {
            // The joint's own link is often called `gripper` or `hand`, though a frame farther out is the better tool.
            const int named = tool_rank(nodes_[joint].link_words);
            return std::pair{joint == last_joint ? 0 : named,
                             glm::distance(rest_[joint].position, rest_[last_joint].position)};
        };
        for (int joint = last_joint + 1; joint < skeleton_.size(); ++joint) {
            if (!moves(joint) && nodes_[joint].above == last_joint && rank(joint) > rank(best)) {
                best = joint;
            }
        }
        return best;
    }

private:
    struct Node {
        std::string joint_words;
        std::string link_words;
        int above = no_joint;  ///< The nearest moving joint.
        int depth = 0;         ///< In moving joints.
        double length = 0;     ///< From the first of those, along the chain.
        double longest = 0;    ///< The greatest `length` at or below it.
        int branches = 0;      ///< Moving joints that have it as `above`.
        int sliders = 0;       ///< Among those.
        bool has_tool = false; ///< A link that is named like one is fixed to it.
        bool carries_arm = false;
        bool is_finger = false;
    };

    [[nodiscard]] bool moves(int joint) const { return value_count(skeleton_[joint].kind) == 1; }
    [[nodiscard]] double offset(int joint) const { return glm::length(skeleton_[joint].origin.position); }
    [[nodiscard]] bool is_named(int joint, Words words) const {
        return has_any(nodes_[joint].joint_words, words) || has_any(nodes_[joint].link_words, words);
    }

    void find_fingers() {
        std::vector<bool> coupled(nodes_.size());
        for (int joint = skeleton_.size() - 1; joint >= 0; --joint) {
            Node& node = nodes_[joint];
            if (const std::optional<Mimic>& mimic = skeleton_[joint].mimic) {
                coupled[joint] = true;
                coupled[mimic->source] = true;
            }
            node.longest = std::max(node.longest, node.length);
            if (node.above != no_joint) {
                Node& above = nodes_[node.above];
                above.longest = std::max(above.longest, node.longest);
                above.branches += moves(joint) ? 1 : 0;
                above.sliders += skeleton_[joint].kind == JointKind::slider ? 1 : 0;
                above.has_tool |=
                    !moves(joint) && tool_rank(node.link_words) >= 2 && !has_any(node.link_words, {"tip"});
            }
        }
        for (int joint = skeleton_.size() - 1; joint >= 0; --joint) {
            Node& node = nodes_[joint];
            if (!moves(joint) || node.above == no_joint) {
                continue;
            }
            Node& above = nodes_[node.above];
            const bool paired = skeleton_[joint].kind == JointKind::slider && above.sliders > 1;
            node.is_finger = is_on_a_hand(joint) || (!node.carries_arm && (coupled[joint] || paired || is_jaw(joint)));
            above.carries_arm |= !node.is_finger;
        }
    }

    /// One of several short branches at the end of an arm.
    [[nodiscard]] bool is_on_a_hand(int joint) const {
        const Node& palm = nodes_[nodes_[joint].above];
        return palm.branches > 1 && palm.depth >= joints_to_a_palm &&
               palm.longest - palm.length < finger_share * palm.length;
    }

    /// A lone jaw or finger says so by its name, or by moving beside a tool frame that it does not carry.
    [[nodiscard]] bool is_jaw(int joint) const {
        const Node& node = nodes_[joint];
        const Node& above = nodes_[node.above];
        if (above.depth < 2) {
            return false;
        }
        const bool turns_a_wrist = has_any(node.joint_words, {"roll", "rotate", "rotation", "yaw", "pitch", "wrist"});
        const bool is_named_so =
            is_named(joint, {"jaw", "finger", "claw", "thumb"}) || has_any(node.joint_words, {"gripper"});
        return !node.has_tool && !turns_a_wrist && node.branches == 0 && (is_named_so || above.has_tool);
    }

    /// By name; or else if it is one of several limbs, and hangs straight down from below the base.
    [[nodiscard]] bool is_leg(int end, std::size_t limbs) const {
        int first = end;
        for (int joint = end; joint != no_joint; joint = nodes_[joint].above) {
            if (is_named(joint, {"leg", "knee", "ankle", "foot", "calf", "thigh", "shin", "toe"})) {
                return true;
            }
            first = joint;
        }
        constexpr double nearly_straight = 0.7;
        const double drop = rest_[first].position.z - rest_[end].position.z;
        return limbs > 2 && rest_[first].position.z <= 0 && drop > nearly_straight * nodes_[end].length;
    }

    const Skeleton& skeleton_;
    std::vector<Transform> rest_;
    std::vector<Node> nodes_;
};

RobotArm arm_to(const Skeleton& skeleton, int effector, std::span<const int> palms) {
    RobotArm arm{effector};
    const int wrist = moving_ancestor(skeleton, effector);
    for (int joint = wrist; joint != no_joint; joint = moving_ancestor(skeleton, skeleton[joint].parent)) {
        if (!skeleton[joint].mimic) {
            arm.joints.push_back(joint);
        }
    }
    std::ranges::reverse(arm.joints);
    for (int joint = 0; joint < skeleton.size() && wrist != no_joint; ++joint) {
        if (palms[joint] == wrist && value_count(skeleton[joint].kind) == 1 && !skeleton[joint].mimic) {
            arm.jaws.push_back({joint});
        }
    }
    return arm;
}

} // namespace

int moving_ancestor(const Skeleton& skeleton, int joint) {
    while (joint != no_joint && value_count(skeleton[joint].kind) != 1) {
        joint = skeleton[joint].parent;
    }
    return joint;
}

RobotLimbs find_limbs(const Model& model, std::span<const int> effectors) {
    const LimbFinder finder(model);
    RobotLimbs limbs{.palms = finder.palms()};
    std::vector<int> tools = finder.arm_ends(limbs.palms, limbs.has_legs);
    std::ranges::transform(tools, tools.begin(), [&](int end) { return finder.tool_on(end); });
    std::vector<int> arms_through(limbs.palms.size());
    for (const int effector : effectors.empty() ? std::span<const int>(tools) : effectors) {
        for (const int joint : limbs.arms.emplace_back(arm_to(model.skeleton, effector, limbs.palms)).joints) {
            ++arms_through[joint];
        }
    }
    for (RobotArm& arm : limbs.arms) {
        arm.oriented = std::ranges::count_if(arm.joints, [&](int joint) { return arms_through[joint] == 1; }) > 3 ||
                       arm.joints.size() > joints_of_an_arm;
        // A finger that has a target of its own, or that an earlier tool on the same palm has taken, is no jaw.
        std::erase_if(arm.jaws, [&](const Jaw& jaw) { return arms_through[jaw.joint]++ > 0; });
    }
    return limbs;
}

} // namespace marionette::ik
