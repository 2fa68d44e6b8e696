// The steps of `describe_robot`.
#pragma once

#include <marionette/robot.hpp>

namespace marionette::ik {

/// The nearest joint at or above this one that can move.
[[nodiscard]] int moving_ancestor(const Skeleton& skeleton, int joint);

struct RobotLimbs {
    std::vector<RobotArm> arms; ///< Their jaws have no `open` or `closed` yet.
    std::vector<int> palms;     ///< By joint: for a finger's, the moving joint that its gripper is fixed to.
    bool has_legs = false;
};

/// From the shape of the tree and the names in it. With no `effectors`, each arm's tool is found.
[[nodiscard]] RobotLimbs find_limbs(const Model& model, std::span<const int> effectors);

/// Finds which end of each jaw's range is shut.
void find_jaw_travel(const Model& model, std::span<const int> palms, RobotArm& arm);

/// Also counts the `guessed_links`.
void fit_collision_shapes(const Model& model, Robot& robot);

/// A value for each joint. `robot` has all but its posture.
[[nodiscard]] std::vector<double> find_ready_pose(const Skeleton& skeleton, const Robot& robot, bool has_legs);

/// Each joint's frame in the robot's, for a value of each joint.
[[nodiscard]] std::vector<Transform> frames_at(const Skeleton& skeleton, std::span<const double> values);

[[nodiscard]] std::vector<double> values_at_rest(const Skeleton& skeleton);

} // namespace marionette::ik
