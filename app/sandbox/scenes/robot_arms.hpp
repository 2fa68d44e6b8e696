#pragma once

#include "app/sandbox/scenes/robot.hpp"

namespace marionette::sandbox {

/// The end of each arm: past the last joint that is no gripper's finger, the farthest link fixed to it, and of those
/// one named like a tool if there is any. Beside arms of five joints or more, shorter chains (a head) are left out.
[[nodiscard]] std::vector<int> find_tools(const Model& model);

[[nodiscard]] RobotArm arm_to(const Skeleton& skeleton, int effector);

} // namespace marionette::sandbox
