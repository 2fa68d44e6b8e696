#include "app/sandbox/rig/ik_rig.hpp"

#include <marionette/animation.hpp>

#include <algorithm>
#include <utility>

namespace marionette::sandbox {

constexpr double tolerance_m = 5e-5;
constexpr int joint_updates_a_frame = 4000; // So a long limb gets fewer iterations, and goes on in the next frame.
constexpr int iterations_to_settle = 5000;

IkRig::IkRig(Skeleton skeleton, const Transform& world_from_skeleton)
    : solver_(Skeleton()), world_from_skeleton_(world_from_skeleton) {
    reshape(std::move(skeleton));
    for (Target& target : targets_) {
        target.pose.orientation = world_from_skeleton.orientation;
    }
}

void IkRig::reshape(Skeleton skeleton) {
    const auto carried_over = [&](const Pose& old) {
        Pose pose = rest_pose(skeleton);
        for (int joint = 0; joint < skeleton.size(); ++joint) {
            const std::optional<int> before = skeleton_.find(skeleton[joint].name);
            if (before && skeleton_[*before].kind == skeleton[joint].kind) {
                pose[joint] = old[*before];
            }
        }
        return pose;
    };
    goal_ = carried_over(goal_);
    shown_ = carried_over(shown_);
    solver_ = Solver(skeleton);
    skeleton_ = std::move(skeleton);
    limbs_ = find_limbs(skeleton_);
    targets_.resize(limbs_.size());
    for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
        targets_[limb].joint_count = joint_count(skeleton_, limbs_[limb]);
    }
    solved_for_.assign(limbs_.size(), std::nullopt);
    frames_.resize(shown_.size());
    update_frames();
}

int IkRig::solve(SolverKind solver, std::optional<int> max_iterations) {
    if (std::exchange(kind_, solver) != solver) {
        solved_for_.assign(limbs_.size(), std::nullopt);
    }
    return solve_limbs(std::nullopt, max_iterations);
}

void IkRig::follow(const Pose& pose) {
    steered_.assign(pose.size(), false);
    for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
        for (const int joint : solved_part(limb).first(solved_part(limb).size() - 1)) {
            steered_[joint] = targets_[limb].steers;
        }
    }
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        if (!steered_[joint]) {
            goal_[joint] = shown_[joint] = pose[joint];
        }
    }
    solved_for_.assign(limbs_.size(), std::nullopt);
}

void IkRig::let_go() {
    for (Target& target : targets_) {
        target.steers = target.held_by.has_value();
    }
    return_to_rest();
}

void IkRig::return_to_rest() {
    goal_ = rest_pose(skeleton_);
    solved_for_.assign(limbs_.size(), std::nullopt);
}

void IkRig::show(std::optional<double> speed, double dt) {
    if (speed) {
        ease_toward(skeleton_, shown_, goal_, {.turning = *speed}, dt);
    } else {
        shown_ = goal_;
    }
    update_frames();
}

void IkRig::move(const Rigid& new_from_old) {
    world_from_skeleton_ = Transform{new_from_old.position, new_from_old.orientation} * world_from_skeleton_;
    for (Target& target : targets_) {
        target.pose = new_from_old * target.pose;
    }
    update_frames();
}

void IkRig::steer(std::size_t target, const Vec3& position) {
    targets_[target].pose.position = position;
    targets_[target].steers = true;
}

void IkRig::settle(const std::optional<Vec3>& pole) {
    solve_limbs(pole, iterations_to_settle);
    shown_ = goal_;
    update_frames();
}

std::span<const int> IkRig::solved_part(std::size_t limb) const {
    const std::span<const int> path = limbs_[limb];
    return kind_ == SolverKind::analytic ? path.first(std::min<std::size_t>(path.size(), 3)) : path;
}

int IkRig::solve_limbs(const std::optional<Vec3>& pole, std::optional<int> max_iterations) {
    int iterations = 0;
    const double scale = world_from_skeleton_.scale.x;
    bool moved_above = false;
    for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
        const Vec3 position = targets_[limb].pose.position;
        if (!targets_[limb].steers || (solved_for_[limb] == position && !moved_above)) {
            continue;
        }
        const std::span<const int> part = solved_part(limb);
        const Goal goal{.effector = part.back(),
                        .position = inverse(world_from_skeleton_.rigid()) * position / scale,
                        .pole = pole};
        Problem problem{.goals = {&goal, 1},
                        .solver = kind_,
                        .base = part.front(),
                        .tolerance = tolerance_m / scale,
                        .max_iterations = max_iterations.value_or(
                            std::max(joint_updates_a_frame / static_cast<int>(part.size()), 1))};
        Solution solution = solver_.solve(problem, goal_);
        if (solution.status == SolveStatus::unsupported) { // Such as the analytic solver on a limb with a slider.
            problem.solver = SolverKind::automatic;
            solution = solver_.solve(problem, goal_);
        }
        solved_for_[limb] = solution.status == SolveStatus::out_of_iterations ? std::nullopt : std::optional(position);
        moved_above = true;
        iterations += solution.iterations;
    }
    return iterations;
}

void IkRig::update_frames() {
    forward_kinematics(skeleton_, shown_, frames_);
    for (Transform& frame : frames_) {
        frame = world_from_skeleton_ * frame;
    }
    for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
        Target& target = targets_[limb];
        target.effector = frames_[solved_part(limb).back()].position;
        if (!target.steers) {
            target.pose.position = target.effector;
        }
    }
}

} // namespace marionette::sandbox
