#include "app/cli/commands.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/take/tracked_pose.hpp"
#include "engine/formats/targets.hpp"
#include "engine/platform/log.hpp"
#include "ik/model/posed.hpp"
#include "ik/model/sheared_solve.hpp"
#include "ik/solvers/reach.hpp"

#include <marionette/path_follower.hpp>

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <utility>

namespace marionette::cli {
namespace {

/// Joints that the problem cannot move are at rest in every start pose.
void restart(formats::TrackedPose& tracked, const Skeleton& skeleton, StartPose start, const Problem& problem) {
    for (int index = 0; index < skeleton.size(); ++index) {
        tracked.set(index, skeleton[index].rest);
    }
    if (start != StartPose::middle) {
        return;
    }
    for (const Goal& goal : problem.goals) {
        for (int index = goal.effector; index != no_joint && index >= problem.base; index = skeleton[index].parent) {
            tracked.set(index, middle_values(skeleton[index]));
        }
    }
    for (const int index : problem.locked) {
        tracked.set(index, skeleton[index].rest);
    }
    tracked.follow_sources();
}

/// Sets the joints that a line's `start` names. Gives the first that had to be clamped to its limits, if any.
std::optional<int> seed(formats::TrackedPose& tracked, const Skeleton& skeleton, const formats::TargetsLine& line) {
    constexpr double rounding = 1e-4; // People copy an answer with fewer digits.
    std::optional<int> clamped;
    for (const auto& [index, values] : line.start) {
        const Joint& joint = skeleton[index];
        const JointValues limited = clamp_to_limits(joint, values);
        const auto agree = [](double a, double b) { return std::abs(a - b) < rounding; };
        if (!clamped && !joint.mimic && !std::ranges::equal(values, limited, agree)) {
            clamped = index;
        }
        tracked.set(index, limited);
    }
    tracked.follow_sources();
    return clamped;
}

void refuse_if_unsolved(const Solution& solution, const formats::LineReader& lines) {
    if (solution.status == SolveStatus::unsupported) {
        throw Failure(
            lines.error(fmt::format("{}; use --solver auto, or choose joints with --base and --lock", solution.refusal))
                .message);
    }
    if (solution.status == SolveStatus::invalid_input) {
        throw Failure(lines.error(solution.refusal).message);
    }
}

/// True if it warned.
bool warn_if_locked(const Skeleton& skeleton, const Problem& problem, const formats::LineReader& lines) {
    const auto goal = std::ranges::find_if(problem.goals, [&](const Goal& each) {
        return each.weight > 0 && ik::is_wholly_locked(skeleton, problem, each);
    });
    if (goal == problem.goals.end()) {
        return false;
    }
    const std::string cause =
        fmt::format("on the way to {}, every joint is locked by {}equal lower and upper limits",
                    formats::quote(skeleton[goal->effector].name), problem.locked.empty() ? "" : "--lock or by ");
    platform::log_warning(lines.error(cause).message);
    return true;
}

} // namespace

void solve_command(const SolveOptions& options) {
    if (options.tolerance && (!std::isfinite(*options.tolerance) || *options.tolerance <= 0)) {
        throw WrongCall("--tolerance must be a number above zero");
    }
    if (options.max_iterations.value_or(1) < 1) {
        throw WrongCall("--max-iterations must be a whole number above zero");
    }
    const Model model = options.file.load(/*shapes=*/false);
    std::vector<int> locked(options.locked.size());
    std::transform(options.locked.begin(), options.locked.end(), locked.begin(),
                   [&](const std::string& name) { return options.file.joint(model, "--lock", name); });
    Problem problem{.solver = options.solver,
                    .base = options.base ? options.file.joint(model, "--base", *options.base) : no_joint,
                    .locked = locked,
                    .tolerance = options.tolerance,
                    .max_iterations = options.max_iterations};

    formats::LineReader lines = formats::LineReader::open(options.targets).or_throw();
    Solver solver(model.skeleton);
    formats::TrackedPose tracked(model.skeleton);
    std::optional<PathFollower> follower;
    if (options.start == StartPose::previous && !ik::may_shear(model.skeleton, tracked.pose())) {
        follower.emplace(model.skeleton);
    }
    Pose solved;
    formats::TargetsLine line;
    bool has_warned_of_start = false;
    // The URDF reader warns of a robot that cannot move at all.
    bool has_warned_of_locks = !model.links.empty() && ik::is_wholly_locked(model.skeleton);
    for (bool first = true; formats::read_targets(lines, model, line).or_throw(); first = false) {
        problem.goals = line.goals;
        problem.mode = first || options.start != StartPose::previous ? SolveMode::search : SolveMode::follow;
        if (problem.mode == SolveMode::search) {
            restart(tracked, model.skeleton, options.start, problem);
        }
        if (const std::optional<int> clamped = seed(tracked, model.skeleton, line);
            clamped && !std::exchange(has_warned_of_start, true)) {
            const std::string name = formats::quote(model.skeleton[*clamped].name);
            platform::log_warning(
                lines.error(fmt::format("the start of {} is clamped to its limits; angles are in radians", name))
                    .message);
        }
        solved = tracked.pose();
        const auto began = std::chrono::steady_clock::now();
        const Solution solution =
            follower ? follower->solve(problem, solved) : ik::solve_with_shear(solver, model.skeleton, problem, solved);
        const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - began;
        refuse_if_unsolved(solution, lines);
        if (solution.status != SolveStatus::reached && !has_warned_of_locks) {
            has_warned_of_locks = warn_if_locked(model.skeleton, problem, lines);
        }
        tracked.move_to(solved);
        print_result(fmt::format(R"({{"status": "{}", "position_error": {}, "angle_error": {}, "iterations": {}, )"
                                 R"("microseconds": {}, "values": {}}})"
                                 "\n",
                                 name_of(solution.status), solution.position_error, solution.angle_error,
                                 solution.iterations, took.count(), tracked.values_as_json()));
    }
}

} // namespace marionette::cli
