#pragma once

#include "engine/draw/draw_list.hpp"

#include <marionette/model.hpp>

namespace marionette::sandbox::robot {

/// A chain of a robot that one hand steers.
struct RobotArm {
    int effector = no_joint;
    std::vector<int> joints; ///< Those that move it, from the base out.
    std::vector<int> jaws;   ///< The gripper's driven finger joints.

    /// With fewer than six joints, only the position can be chosen.
    [[nodiscard]] bool steers_orientation() const { return joints.size() >= 6; }
};

/// The end of each arm: past the last joint that is not a gripper's finger, the farthest link fixed to it, preferring
/// one named like a tool. If any arm has five joints or more, shorter chains (a head) are left out.
[[nodiscard]] std::vector<int> find_tools(const Model& model);

[[nodiscard]] RobotArm arm_to(const Skeleton& skeleton, int effector);

struct RobotPart {
    int joint = no_joint;
    DrawItem item;
};

/// A robot's file, made ready to steer and draw. Z is up.
struct Robot {
    /// With no `effectors`, it finds the tool at the end of each arm. `meshes` must outlive it.
    Robot(const Model& model, std::span<const int> effectors, MeshLibrary& meshes);

    MeshLease lease;
    Skeleton skeleton;
    std::vector<RobotArm> arms;
    std::vector<RobotPart> parts;
    Pose ready;        ///< Clear of limits, with a lone arm's tool in front and pointing down.
    double lowest = 0; ///< The least Z of its shapes in that pose.
};

} // namespace marionette::sandbox::robot
