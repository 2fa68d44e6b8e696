#pragma once

#include "app/sandbox/scene.hpp"

#include <marionette/robot.hpp>

namespace marionette::sandbox::robot {

inline constexpr Range motion_scales{0.1, 4};

/// What the command line said of the robot that the run starts with.
struct FirstRobot {
    std::shared_ptr<const OpenFile> file; ///< Null for our own arm.
    RobotOptions options;
    std::vector<std::optional<JointValues>> start; ///< By joint, or empty.
};

struct Settings {
    FirstRobot first;
    double max_acceleration = ControlLimits().acceleration;
    double motion_scale = 1;
    bool stands_behind = false;
};

} // namespace marionette::sandbox::robot
