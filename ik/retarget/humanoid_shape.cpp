#include "ik/retarget/humanoid_shape.hpp"

#include <algorithm>

namespace marionette::ik {
namespace {

constexpr std::size_t max_forks_compared = 16; // Children of one joint.

/// Three consecutive joints: shoulder, elbow and wrist, or hip, knee and ankle.
struct Limb {
    std::array<int, 3> joints{};
    double length = 0; ///< Of the shorter of its two bones.
};

struct Pair {
    int fork = no_joint;
    std::array<Limb, 2> limbs;
};

class Tree {
public:
    Tree(const Skeleton& skeleton, std::span<const Vec3> places, std::span<const JointName> names)
        : places_(places), names_(names), children_(skeleton.size()), path_length_(skeleton.size()),
          main_child_(skeleton.size(), no_joint) {
        for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
            if (const int parent = skeleton[joint].parent; parent != no_joint) {
                children_[parent].push_back(joint);
                if (const double reach = path_length_[joint] + distance(parent, joint); reach > path_length_[parent]) {
                    path_length_[parent] = reach;
                    main_child_[parent] = joint;
                }
            }
        }
    }

    /// Candidate pairs of arms or legs: sibling branches whose limbs have nearly the same length and height.
    [[nodiscard]] std::vector<Pair> limb_pairs() const {
        std::vector<Pair> pairs;
        for (int fork = 0; fork < std::ssize(children_); ++fork) {
            std::vector<Limb> limbs;
            for (const int child : children_[fork]) {
                const Limb limb = children_[fork].size() > 1 ? limb_from(child) : Limb{};
                for (const Limb& other : limbs) {
                    const bool level =
                        std::abs(places_[limb.joints[0]].y - places_[other.joints[0]].y) < 0.3 * limb.length;
                    if (level && std::abs(limb.length - other.length) < 0.1 * limb.length) {
                        pairs.push_back({fork, {limb, other}});
                    }
                }
                if (limb.length > 0 && limbs.size() < max_forks_compared) {
                    limbs.push_back(limb);
                }
            }
        }
        return pairs;
    }

    /// The neck is the highest child between the arms. The head is its child, unless that is only an end marker.
    [[nodiscard]] int head_above(const Pair& arms, const Skeleton& skeleton) const {
        int neck = no_joint;
        for (const int child : children_[arms.fork]) {
            const auto holds = [&](const Limb& arm) { return is_below(skeleton, arm.joints[2], child); };
            if (std::none_of(arms.limbs.begin(), arms.limbs.end(), holds) &&
                places_[child].y > places_[neck == no_joint ? arms.fork : neck].y) {
                neck = child;
            }
        }
        const bool only_a_tip = neck != no_joint && main_child_[neck] != no_joint &&
                                main_child_[main_child_[neck]] == no_joint &&
                                distance(neck, main_child_[neck]) > 0.6 * arms.limbs[0].length;
        return neck == no_joint || main_child_[neck] == no_joint || only_a_tip ? neck : main_child_[neck];
    }

    /// From an ankle to the tip of its toes.
    [[nodiscard]] Vec3 foot_of(const Limb& leg) const {
        int toe = leg.joints[2];
        while (main_child_[toe] != no_joint) {
            toe = main_child_[toe];
        }
        return places_[toe] - places_[leg.joints[2]];
    }

private:
    [[nodiscard]] double distance(int a, int b) const { return glm::distance(places_[a], places_[b]); }

    /// The first joint from this one on, down the longest path, that is not a twist joint or the like.
    [[nodiscard]] int past_helpers(int joint) const {
        while (joint != no_joint && names_[joint].is_helper) {
            joint = main_child_[joint];
        }
        return joint;
    }

    [[nodiscard]] int next_bone(int joint) const {
        return joint == no_joint ? no_joint : past_helpers(main_child_[joint]);
    }

    [[nodiscard]] int end_marker(int joint) const {
        const int child = main_child_[joint];
        return child != no_joint && names_[child].is_end ? child : no_joint;
    }

    /// The longest two consecutive bones near the start of the longest path down from `top`.
    [[nodiscard]] Limb limb_from(int top) const {
        constexpr int max_joints_above = 3;
        Limb best;
        top = past_helpers(top);
        for (int step = 0; step <= max_joints_above; ++step) {
            const int middle = next_bone(top);
            // In a bare stick figure, the only joint at a limb's end may be the marker of that end.
            const int end =
                middle == no_joint || next_bone(middle) != no_joint ? next_bone(middle) : end_marker(middle);
            if (end == no_joint) {
                break;
            }
            if (const double length = std::min(distance(top, middle), distance(middle, end)); length > best.length) {
                best = {{top, middle, end}, length};
            }
            top = middle;
        }
        return best;
    }

    std::span<const Vec3> places_;
    std::span<const JointName> names_;
    std::vector<std::vector<int>> children_;
    std::vector<double> path_length_; ///< The length of the longest path from each joint to a leaf.
    std::vector<int> main_child_;     ///< The child on that path.
};

} // namespace

/// The legs are the pair that reaches lowest. The arms are the longest pair that starts well above them, over the hips.
BoneMap bones_by_shape(const Skeleton& skeleton, std::span<const Vec3> places, std::span<const JointName> names,
                       const std::optional<Vec3>& leftward) {
    const Tree tree(skeleton, places, names);
    const std::vector<Pair> pairs = tree.limb_pairs();
    const auto middle = [&](const Pair& pair, std::size_t joint) {
        return (places[pair.limbs[0].joints[joint]] + places[pair.limbs[1].joints[joint]]) / 2.0;
    };
    const auto legs = std::max_element(pairs.begin(), pairs.end(), [&](const Pair& a, const Pair& b) {
        return middle(a, 2).y - a.limbs[0].length > middle(b, 2).y - b.limbs[0].length;
    });
    if (legs == pairs.end() || middle(*legs, 0).y - middle(*legs, 2).y < 1.4 * legs->limbs[0].length) {
        return {};
    }
    const Pair* arms = nullptr;
    for (const Pair& pair : pairs) {
        const Vec3 spine = middle(pair, 0) - middle(*legs, 0);
        if (spine.y > 1.5 * std::hypot(spine.x, spine.z) &&
            (arms == nullptr || pair.limbs[0].length > arms->limbs[0].length)) {
            arms = &pair;
        }
    }
    if (arms == nullptr) {
        return {};
    }

    BoneMap bones{{"hips", legs->fork}};
    if (const int head = tree.head_above(*arms, skeleton); head != no_joint) {
        bones.emplace("head", head);
    }
    // The figure faces where its toes point. Without toes, assume +Z, as glTF and most exporters do.
    const Vec3 toes =
        tree.foot_of(legs->limbs[0]) + tree.foot_of(legs->limbs[1]) + Vec3{0, 0, 0.01 * legs->limbs[0].length};
    const Vec3 to_left = leftward.value_or(glm::cross(Vec3{0, 1, 0}, toes));
    const auto add = [&](const Pair& pair, const LimbParts& parts) {
        const bool left_first = glm::dot(places[pair.limbs[0].joints[0]] - middle(pair, 0), to_left) > 0;
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t part = 0; part < parts.size(); ++part) {
                bones.emplace(bone_name(side, parts[part]), pair.limbs[left_first ? side : 1 - side].joints[part]);
            }
        }
    };
    add(*arms, arm_parts);
    add(*legs, leg_parts);
    return bones;
}

} // namespace marionette::ik
