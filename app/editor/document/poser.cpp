#include "app/editor/document/poser.hpp"

#include "ik/model/posed.hpp"

#include <algorithm>

namespace marionette::editor {
namespace {

constexpr double pin_weight = 100;
constexpr int final_iterations = 2000;

/// An iteration's cost grows with the joint count. A solve that runs out continues in the next frame.
int iterations_in_a_frame(const Skeleton& skeleton) {
    return std::clamp(2400 / std::max(skeleton.size(), 1), 4, 100);
}

/// The ancestors of the limb that `joint` is on. A limb starts where the skeleton last branches.
std::vector<int> trunk_above(const Skeleton& skeleton, int joint) {
    constexpr int min_limb_joints = 2; // Movable joints.
    std::vector<int> children(skeleton.joints().size() + 1);
    for (const Joint& each : skeleton.joints()) {
        ++children[each.parent + 1];
    }
    std::vector<int> trunk;
    int moving = 0;
    for (int above = skeleton[joint].parent; above != no_joint; above = skeleton[above].parent) {
        const bool branches = children[above + 1] > 1 || skeleton[above].kind == JointKind::free;
        if (!trunk.empty() || (branches && moving >= min_limb_joints)) {
            trunk.push_back(above);
        }
        moving += skeleton[above].kind != JointKind::fixed ? 1 : 0;
    }
    return trunk;
}

} // namespace

void Poser::record_pins(const Document& document) {
    if (rig_ != document.rig) {
        rig_ = document.rig;
        solver_.emplace(document.skeleton());
        planar_ = is_planar(document.skeleton());
    }
    const Pose world = ik::world_pose(document.skeleton(), document.pose);
    pins_.clear();
    for (const int pin : document.pins) {
        pins_.push_back({.effector = pin, .position = world[pin].position, .weight = pin_weight});
    }
}

std::vector<Goal> Poser::pins_except(int joint) const {
    std::vector<Goal> goals = pins_;
    std::erase_if(goals, [&](const Goal& goal) { return goal.effector == joint; });
    return goals;
}

Solution Poser::solve(const Document& document, std::span<const Goal> goals, std::span<const int> locked,
                      int iterations, Pose& pose) {
    const Skeleton& skeleton = document.skeleton();
    std::vector<int> held(locked.begin(), locked.end());
    for (int joint = 0; !options.root_is_free && joint < skeleton.size(); ++joint) {
        if (skeleton[joint].kind == JointKind::free) {
            held.push_back(joint);
        }
    }
    ik::reflect_mirrored(skeleton, pose);
    const Solution solution =
        solver_->solve({.goals = goals, .solver = options.solver, .locked = held, .max_iterations = iterations}, pose);
    ik::reflect_mirrored(skeleton, pose);
    for (int joint = 0; planar_ && joint < skeleton.size(); ++joint) {
        if (skeleton[joint].kind == JointKind::free && pose[joint] != document.pose[joint]) {
            // Keep a planar figure in its plane, which a free joint could leave.
            const JointValues& before = document.values[joint];
            const JointValues after = values_of(skeleton[joint], pose[joint], before);
            pose[joint] =
                local_transform(skeleton[joint], {after[0], after[1], before[2], before[3], before[4], after[5]});
        }
    }
    return solution;
}

Solution Poser::reach(Document& document, int joint, const Vec3& target, bool is_final) {
    const Skeleton& skeleton = document.skeleton();
    std::vector<int> beyond_chain;
    int moving = 0;
    for (int above = skeleton[joint].parent; options.chain_length > 0 && above != no_joint;
         above = skeleton[above].parent) {
        if (skeleton[above].kind != JointKind::fixed && ++moving > options.chain_length) {
            beyond_chain.push_back(above);
        }
    }
    const int iterations = is_final ? final_iterations : iterations_in_a_frame(skeleton);
    const std::vector<Goal> pins = pins_except(joint);
    std::vector<Goal> goals = pins;
    goals.push_back({.effector = joint, .position = target});
    Pose pose = document.pose;
    Solution solution;
    // Try the limb alone first, so that the body does not lean for a target within the arm's reach.
    if (std::vector<int> trunk = trunk_above(skeleton, joint); !trunk.empty()) {
        std::ranges::copy(beyond_chain, std::back_inserter(trunk)); // GCC 14 wrongly warns of insert here.
        solution = solve(document, goals, trunk, iterations, pose);
    }
    if (solution.status != SolveStatus::reached) {
        solution = solve(document, goals, beyond_chain, iterations, pose);
    }
    if (!solution.refusal.empty()) {
        return solution;
    }
    if (solution.status != SolveStatus::reached && !pins.empty()) {
        solve(document, pins, beyond_chain, iterations, pose); // Weights only compromise, so restore the pins exactly.
    }
    set_pose(document, pose);
    return solution;
}

void Poser::turn(Document& document, int joint, const JointValues& values) {
    set_values(document, joint, values);
    if (const std::vector<Goal> pins = pins_except(no_joint); !pins.empty()) {
        // Lock the joint and its ancestors, so that restoring the pins cannot undo the rotation.
        std::vector<int> above;
        for (int at = joint; at != no_joint; at = document.skeleton()[at].parent) {
            above.push_back(at);
        }
        Pose pose = document.pose;
        solve(document, pins, above, iterations_in_a_frame(document.skeleton()), pose);
        set_pose(document, pose);
    }
}

} // namespace marionette::editor
