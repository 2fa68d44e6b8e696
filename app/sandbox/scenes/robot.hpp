#pragma once

#include "engine/draw/draw_list.hpp"

#include <marionette/model.hpp>

namespace marionette::sandbox {

/// A chain of a robot that one hand steers.
struct RobotArm {
    int effector = no_joint;
    std::vector<int> joints; ///< Those that move it, from the base out.
    std::vector<int> jaws;   ///< The gripper's driven finger joints.

    /// With fewer than six joints, only the position can be chosen.
    [[nodiscard]] bool steers_orientation() const { return joints.size() >= 6; }
};

struct RobotPart {
    int joint = no_joint;
    MeshId mesh = 0;
    glm::vec3 colour{0};
};

/// A robot's file, made ready to steer and draw. Z is up.
struct Robot {
    Skeleton skeleton;
    std::vector<RobotArm> arms;
    std::vector<RobotPart> parts;
    Pose ready;        ///< Clear of limits, with a lone arm's tool in front and pointing down.
    double lowest = 0; ///< The least Z of its shapes in that pose.
};

/// Appends the model's meshes to the library. With no `effectors`, it finds the tool at the end of each arm.
[[nodiscard]] Robot make_robot(Model model, std::span<const int> effectors, MeshLibrary& meshes);

} // namespace marionette::sandbox
