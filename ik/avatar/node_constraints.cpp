// The three kinds are those of the specification VRMC_node_constraint 1.0.
#include "ik/avatar/frames.hpp"

#include <marionette/avatar.hpp>

namespace marionette {
using namespace ik;
namespace {

struct Placed {
    int joint = no_joint;
    int parent = no_joint;
    Quat rest{1, 0, 0, 0}; ///< In the parent's frame.
};

struct Rule {
    NodeConstraint constraint;
    Placed joint;
    Placed source;
};

/// Each after those that move its joint or its source. In a circle, which VRM forbids, the file's order decides.
std::vector<Rule> in_order(const Skeleton& skeleton, const std::vector<Rule>& rules) {
    std::vector<std::vector<int>> needs(skeleton.size());
    std::multimap<int, const Rule*> rules_of;
    for (const Rule& rule : rules) {
        needs[rule.joint.joint].push_back(rule.source.joint);
        rules_of.emplace(rule.joint.joint, &rule);
    }
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].parent != no_joint) {
            needs[joint].push_back(skeleton[joint].parent);
        }
    }
    std::vector<Rule> ordered;
    std::vector<bool> seen(skeleton.size());
    std::vector<int> path;
    const auto visit = [&](int joint) {
        if (!seen[joint]) {
            seen[joint] = true;
            path.push_back(joint);
        }
    };
    for (const Rule& rule : rules) {
        for (visit(rule.joint.joint); !path.empty();) {
            if (std::vector<int>& left = needs[path.back()]; !left.empty()) {
                visit(left.back());
                left.pop_back();
                continue;
            }
            for (auto [each, end] = rules_of.equal_range(path.back()); each != end; ++each) {
                ordered.push_back(*each->second);
            }
            path.pop_back();
        }
    }
    return ordered;
}

/// The joint's rotation in its parent's frame, at a weight of 1. `parent` is that frame's rotation.
Quat full_rotation(const Rule& rule, const Quat& parent, std::span<const glm::dmat4> frames, const Quat& model) {
    const Vec3& axis = rule.constraint.axis;
    const Quat& rest = rule.joint.rest;
    if (rule.constraint.kind == ConstraintKind::aim) {
        const Vec3 line(frames[rule.source.joint][3] - frames[rule.joint.joint][3]);
        return shortest_arc(rest * axis, glm::conjugate(parent) * line) * rest;
    }
    const Quat above_source = rule.source.parent == no_joint ? model : orientation_of(frames[rule.source.parent]);
    const Quat source = glm::conjugate(above_source) * orientation_of(frames[rule.source.joint]);
    if (rule.constraint.kind == ConstraintKind::rotation) {
        return rest * glm::conjugate(rule.source.rest) * source;
    }
    // The source's turn from rest, seen in the joint's resting frame, less the part that swings the axis.
    const Quat turn = glm::conjugate(rest) * source * glm::conjugate(rule.source.rest) * rest;
    return rest * glm::conjugate(shortest_arc(axis, turn * axis)) * turn;
}

} // namespace

struct NodeConstraints::State {
    std::vector<Rule> rules;
    std::vector<int> depth_first; ///< The joints, so that each is followed by all that hangs from it.
    std::vector<int> places;      ///< Of each joint in that list.
    std::vector<int> sizes;       ///< Of each joint's subtree, itself included.

    void list_subtrees(const Skeleton& skeleton) {
        sizes.assign(skeleton.size(), 1);
        for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
            if (const int parent = skeleton[joint].parent; parent != no_joint) {
                sizes[parent] += sizes[joint];
            }
        }
        places.resize(sizes.size());
        depth_first.resize(sizes.size());
        std::vector<int> next_child(sizes.size());
        int next_root = 0;
        for (int joint = 0; joint < skeleton.size(); ++joint) {
            int& next = skeleton[joint].parent == no_joint ? next_root : next_child[skeleton[joint].parent];
            places[joint] = next;
            next += sizes[joint];
            next_child[joint] = places[joint] + 1;
            depth_first[places[joint]] = joint;
        }
    }
};

NodeConstraints::NodeConstraints(const Skeleton& skeleton, const Vrm& vrm, std::span<const int> held)
    : state_(std::make_unique<State>()) {
    if (vrm.constraints.empty()) {
        return;
    }
    const std::vector<bool> carries_held = carriers_of(skeleton, held);
    const std::vector<glm::dmat4> frames = world_matrices(skeleton, rest_pose(skeleton));
    // Measured as the posed ones will be, so that a mirrored joint is at rest when it should be.
    const auto placed = [&](int joint) {
        require_joint(skeleton, joint, "a node constraint");
        const int parent = skeleton[joint].parent;
        const Quat own = orientation_of(frames[joint]);
        return Placed{joint, parent, parent == no_joint ? own : glm::conjugate(orientation_of(frames[parent])) * own};
    };
    std::vector<Rule> rules;
    for (const NodeConstraint& constraint : vrm.constraints) {
        if (Rule rule{constraint, placed(constraint.joint), placed(constraint.source)};
            !carries_held[constraint.joint] && constraint.joint != constraint.source) {
            // A mirrored frame's rotation is that of its negation, whose axes point the other way.
            rule.constraint.axis *= glm::determinant(frames[constraint.joint]) < 0 ? -1 : 1;
            rules.push_back(rule);
        }
    }
    state_->rules = in_order(skeleton, rules);
    state_->list_subtrees(skeleton);
}

NodeConstraints::NodeConstraints(NodeConstraints&&) noexcept = default;
NodeConstraints& NodeConstraints::operator=(NodeConstraints&&) noexcept = default;
NodeConstraints::~NodeConstraints() = default;

void NodeConstraints::apply(std::span<glm::dmat4> frames, const Quat& model) const {
    for (const Rule& rule : state_->rules) {
        const auto [joint, parent, rest] = rule.joint;
        const Quat above = parent == no_joint ? model : orientation_of(frames[parent]);
        const Quat local = glm::slerp(rest, full_rotation(rule, above, frames, model), rule.constraint.weight);
        const Quat turn = glm::normalize(above * local * glm::conjugate(orientation_of(frames[joint])));
        const FrameMotion motion(turning_about(Vec3(frames[joint][3]), turn));
        for (const int moved : std::span(state_->depth_first).subspan(state_->places[joint], state_->sizes[joint])) {
            motion.move(frames[moved]);
        }
    }
}

} // namespace marionette
