#pragma once

#include "tests/robots/hands.hpp"
#include "tests/robots/mesh_judge.hpp"

namespace marionette::trials {

/// What was seen in one take. Speeds and accelerations are differences of the joint values, and errors come from
/// `forward_kinematics`, so nothing rests on what the controller says of itself.
struct Outcome {
    double speed_share = 0; ///< The greatest, of each joint's limit.
    double acceleration = 0;
    bool is_within_ranges = true;
    std::string collision;      ///< The first.
    std::vector<double> errors; ///< For each frame, the largest distance from a tool to its target.
    double last_angle_error = 0;
    std::vector<double> microseconds; ///< Processor time, for each frame.
    std::size_t allocations = 0;

    [[nodiscard]] double largest_error_after(double seconds) const;
};

inline constexpr double frame_s = 1.0 / 90;

/// A robot from a file, in its ready pose.
struct Trial {
    explicit Trial(const std::filesystem::path& file, const RobotOptions& options = {});

    /// Starts afresh. Arms take the hands in order, and any more are left alone. Each trigger is pressed now and then.
    Outcome play(const std::vector<Hand>& hands, double seconds, bool judges_collisions = true);

    Model model;
    Robot robot;
    Controller controller;
    MeshJudge judge;
    bool presses_triggers = true;
};

} // namespace marionette::trials
