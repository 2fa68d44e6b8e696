#include "app/sandbox/scenes/robot/steering.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox::robot {
namespace {

constexpr int iterations_a_frame = 60;
constexpr std::size_t joints_for_any_pose = 6;

/// A floating joint has several values, which a controller leaves at rest. So its start becomes its rest.
Skeleton with_floating_joints_set(const Skeleton& skeleton, const FirstRobot& setup) {
    std::vector<Joint> joints(skeleton.joints().begin(), skeleton.joints().end());
    for (std::size_t index = 0; index < setup.start.size(); ++index) {
        if (value_count(joints[index].kind) > 1) {
            joints[index].rest = setup.start[index].value_or(joints[index].rest);
        }
    }
    return Skeleton(std::move(joints));
}

Robot described(const Model& model, const FirstRobot& setup, double max_acceleration) {
    Robot robot = describe_robot(model, setup.options);
    robot.limits.acceleration = max_acceleration;
    return robot;
}

std::vector<double> start_of(const Robot& robot, const FirstRobot& setup) {
    std::vector<double> values = robot.tasks.posture;
    for (std::size_t index = 0; index < setup.start.size(); ++index) {
        values[index] = setup.start[index].value_or(JointValues{values[index]})[0];
    }
    return values;
}

bool same_goal(const Goal& a, const Goal& b) {
    return a.position == b.position && a.orientation == b.orientation;
}

} // namespace

Steering::Steering(const Model& model, const FirstRobot& setup, double max_acceleration)
    : skeleton_(with_floating_joints_set(model.skeleton, setup)), robot_(described(model, setup, max_acceleration)),
      controller_(skeleton_, robot_.tasks, robot_.limits, start_of(robot_, setup)),
      jaw_targets_(robot_.tasks.joints.size()), values_(controller_.values().begin(), controller_.values().end()),
      velocities_(values_.size()), pose_(values_.size()), frames_(values_.size()), solver_(skeleton_),
      goals_(robot_.arms.size()) {
    targets.resize(goals_.size());
    closures.resize(goals_.size());
    settled_for_.reserve(goals_.size());
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        if (value_count(skeleton_[joint].kind) > 1) {
            locked_.push_back(joint);
        }
    }
    set_pose(skeleton_, values_, pose_);
    forward_kinematics(skeleton_, pose_, frames_);
    set_goals();
}

void Steering::set_limited(bool limited) {
    if (std::exchange(limited_, limited) != limited) {
        controller_.reset(values_);
        std::ranges::fill(velocities_, 0);
    }
}

void Steering::step(SolverKind solver, double dt) {
    if (std::exchange(chosen_, solver) != solver) {
        // A still robot stays still, so the new solver is only tried on a copy, to see whether it refuses.
        Pose copy = pose_;
        refusal_ =
            solver_.solve({.goals = goals_, .solver = solver, .locked = locked_, .max_iterations = 1}, copy).refusal;
    }
    auto jaw_target = jaw_targets_.begin();
    for (std::size_t arm = 0; arm < closures.size(); ++arm) {
        for (const Jaw& jaw : robot_.arms[arm].jaws) {
            const std::optional<double>& closure = closures[arm];
            *jaw_target++ = closure ? std::optional(jaw.at(*closure)) : std::nullopt;
        }
    }
    if (limited_) {
        controller_.step({targets, jaw_targets_}, dt);
        std::ranges::copy(controller_.values(), values_.begin());
        std::ranges::copy(controller_.velocities(), velocities_.begin());
        set_pose(skeleton_, values_, pose_);
    } else {
        solve(refusal_.empty() ? solver : SolverKind::automatic, dt);
    }
    forward_kinematics(skeleton_, pose_, frames_);
}

void Steering::brake(double seconds) {
    constexpr double longest_step_s = 0.25;
    std::ranges::fill(targets, std::nullopt);
    std::ranges::fill(closures, std::nullopt);
    for (; seconds > 0 && std::ranges::count(velocities_, 0) < std::ssize(velocities_); seconds -= longest_step_s) {
        step(chosen_, std::min(seconds, longest_step_s));
    }
}

double Steering::closure(std::size_t arm) const {
    double closed = 0;
    double travel = 0;
    for (const Jaw& jaw : robot_.arms[arm].jaws) {
        closed += (values_[jaw.joint] - jaw.open) * (jaw.closed - jaw.open);
        travel += (jaw.closed - jaw.open) * (jaw.closed - jaw.open);
    }
    return travel > 0 ? std::clamp(closed / travel, 0.0, 1.0) : 0;
}

/// An arm with no target keeps its tool where it is.
void Steering::set_goals() {
    for (std::size_t arm = 0; arm < goals_.size(); ++arm) {
        const Rigid wanted = targets[arm].value_or(tool(arm));
        const bool oriented = robot_.arms[arm].joints.size() >= joints_for_any_pose;
        goals_[arm] = {robot_.arms[arm].effector, wanted.position,
                       oriented ? std::optional(wanted.orientation) : std::nullopt};
    }
}

void Steering::solve(SolverKind solver, double dt) {
    set_goals();
    const bool is_steered = std::ranges::any_of(targets, &std::optional<Rigid>::has_value);
    if (is_steered && !std::ranges::equal(goals_, settled_for_, same_goal)) {
        const Problem problem{
            .goals = goals_, .solver = solver, .locked = locked_, .max_iterations = iterations_a_frame};
        if (solver_.solve(problem, pose_).status == SolveStatus::out_of_iterations) {
            settled_for_.clear();
        } else {
            settled_for_ = goals_;
        }
    }
    for (std::size_t index = 0; index < jaw_targets_.size(); ++index) {
        const int joint = robot_.tasks.joints[index];
        pose_[joint] = local_transform(skeleton_[joint], {jaw_targets_[index].value_or(values_[joint])});
    }
    follow_mimics(skeleton_, pose_);
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        if (value_count(skeleton_[joint].kind) == 1) {
            const double value = values_of(skeleton_[joint], pose_[joint], {values_[joint]})[0];
            velocities_[joint] = dt > 0 ? (value - values_[joint]) / dt : 0;
            values_[joint] = value;
        }
    }
}

} // namespace marionette::sandbox::robot
