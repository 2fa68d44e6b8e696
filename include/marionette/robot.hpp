// What a Controller needs, found from a robot's file: its arms, grippers, collision shapes and a pose to start in.
#pragma once

#include <marionette/control.hpp>
#include <marionette/model.hpp>

namespace marionette {

/// A driven joint of a gripper or a hand.
struct Jaw {
    int joint = no_joint;
    double open = 0;
    double closed = 0;

    /// `closure` runs from 0, open, to 1.
    [[nodiscard]] double at(double closure) const { return glm::mix(open, closed, closure); }
};

struct RobotArm {
    int effector = no_joint;
    std::vector<int> joints; ///< The hinges and sliders that move it, from the base out. No mimics.
    std::vector<Jaw> jaws;
    bool oriented = true; ///< It has four joints of its own or more, so some freedom is left after the position.
};

struct RobotOptions {
    std::vector<int> effectors;  ///< In place of the tools that are found.
    std::optional<double> table; ///< Its height, in place of the usual one.
    bool no_table = false;
    std::vector<std::pair<int, int>> skipped; ///< Pairs of links that need no check, by their joints, as from an SRDF.
};

/// A robot, in metres with Z up and facing +X, as in URDF.
struct Robot {
    std::vector<RobotArm> arms;
    /// A tool for each arm, then every arm's jaws in order. Its `posture` is also a good pose to start in: clear of
    /// limits and collisions where one was found, with a lone arm's tool in front, and a humanoid upright.
    ControlTasks tasks;
    ControlLimits limits;
    std::optional<double> table; ///< By default a single fixed arm has one, under its base.
    int guessed_links = 0;       ///< How many links have collision meshes that could not be read.
};

/// A link's collision shapes are fitted where it has them. If their files are missing, or the robot has none at all,
/// its `parts` stand in, so load the model with its shapes. Throws std::invalid_argument for an unknown effector.
[[nodiscard]] Robot describe_robot(const Model& model, const RobotOptions& options = {});

/// Of the link that a joint carries, or else the joint's own.
[[nodiscard]] std::string link_name(const Model& model, int joint);

/// The pairs of an SRDF file's `<disable_collisions>`, for `RobotOptions::skipped`. A link that the robot lacks is
/// passed over with a warning, unless all are, which is an error. It needs marionette::formats.
Result<std::vector<std::pair<int, int>>> load_srdf(const std::filesystem::path& path, const Model& robot,
                                                   std::vector<std::string>& warnings);

} // namespace marionette
