#pragma once

#include "app/cli/model_file.hpp"

#include <marionette/solver.hpp>

#include <optional>
#include <string>
#include <vector>

namespace marionette::cli {

enum class StartPose { rest, middle, previous };

/// As the command line spells them, in the order of StartPose.
inline constexpr std::array<std::string_view, 3> start_pose_names{"rest", "middle", "previous"};

struct SolveOptions {
    ModelFile file;
    std::string targets; ///< `-` is standard input.
    SolverKind solver = SolverKind::automatic;
    StartPose start = StartPose::rest;
    std::optional<double> tolerance;
    std::optional<std::string> base;
    std::vector<std::string> locked;
};

/// Answers each line of targets with a line of JSON, before it reads the next.
void solve_command(const SolveOptions& options);

} // namespace marionette::cli
