#include "app/cli/solve.hpp"

#include "app/cli/output.hpp"
#include "app/cli/wrong_call.hpp"
#include "engine/formats/json_text.hpp"
#include "engine/formats/targets.hpp"
#include "ik/solvers/solver.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

namespace marionette {
namespace {

/// A pose together with its values, so that an angle stays on the turn nearest to where it started.
class TrackedPose {
public:
    explicit TrackedPose(const Skeleton& skeleton)
        : skeleton_(skeleton), pose_(skeleton.joints().size()), values_(pose_.size()) {
        for (const Joint& joint : skeleton.joints()) {
            json_names_.push_back(json_string(joint.name));
        }
    }

    /// Joints that the problem cannot move are at rest in every start pose.
    void restart(StartPose start, const Problem& problem) {
        for (int index = 0; index < skeleton_.size(); ++index) {
            set(index, skeleton_[index].rest);
        }
        if (start != StartPose::middle) {
            return;
        }
        for (const Goal& goal : problem.goals) {
            for (int index = goal.effector; index != no_joint && index >= problem.base;
                 index = skeleton_[index].parent) {
                set(index, middle_values(skeleton_[index]));
            }
        }
        for (const int index : problem.locked) {
            set(index, skeleton_[index].rest);
        }
        follow_sources();
    }

    [[nodiscard]] const Pose& pose() const { return pose_; }

    void move_to(const Pose& solved) {
        for (int index = 0; index < skeleton_.size(); ++index) {
            if (solved[index] != pose_[index]) {
                values_[index] = values_of(skeleton_[index], solved[index], values_[index]);
                pose_[index] = solved[index];
            }
        }
        follow_sources();
    }

    [[nodiscard]] std::string values_as_json() const {
        std::string text = "{";
        for (int index = 0; index < skeleton_.size(); ++index) {
            if (const int count = value_count(skeleton_[index].kind); count > 0) {
                text += fmt::format("{}{}: {}", text.size() > 1 ? ", " : "", json_names_[index],
                                    json_list(std::span(values_[index]).first(count)));
            }
        }
        return text + "}";
    }

private:
    void follow_sources() {
        for (int index = 0; index < skeleton_.size(); ++index) {
            if (const std::optional<Mimic>& mimic = skeleton_[index].mimic) {
                set(index, {mimic->follow(values_[mimic->source][0])});
            }
        }
    }

    void set(int index, const JointValues& values) {
        values_[index] = values;
        pose_[index] = local_transform(skeleton_[index], values);
    }

    const Skeleton& skeleton_;
    Pose pose_;
    std::vector<JointValues> values_;
    std::vector<std::string> json_names_;
};

int joint_for_flag(const Model& model, const SolveOptions& options, std::string_view flag, std::string_view name) {
    const Result<int> index = find_joint(model, name);
    if (!index) {
        throw Failure(fmt::format("{}: {}: {}", options.file, flag, index.error().message));
    }
    return *index;
}

void refuse_if_unsolved(const Solution& solution, const LineReader& lines) {
    if (solution.status == SolveStatus::unsupported) {
        throw Failure(
            lines.error(fmt::format("{}; use --solver auto, or choose joints with --base and --lock", solution.refusal))
                .message);
    }
    if (solution.status == SolveStatus::invalid_input) {
        throw Failure(lines.error(solution.refusal).message);
    }
}

} // namespace

void solve_command(const SolveOptions& options) {
    if (options.tolerance && !(*options.tolerance > 0 && std::isfinite(*options.tolerance))) {
        throw WrongCall("--tolerance must be a number above zero");
    }
    const Model model = load_model(options.file).or_throw();
    std::vector<int> locked(options.locked.size());
    std::transform(options.locked.begin(), options.locked.end(), locked.begin(),
                   [&](const std::string& name) { return joint_for_flag(model, options, "--lock", name); });
    Problem problem{.solver = options.solver,
                    .base = options.base ? joint_for_flag(model, options, "--base", *options.base) : no_joint,
                    .locked = locked,
                    .tolerance = options.tolerance};

    LineReader lines = LineReader::open(options.targets).or_throw();
    Solver solver(model.skeleton);
    TrackedPose tracked(model.skeleton);
    Pose solved;
    std::vector<Goal> goals;
    for (bool first = true; read_goals(lines, model, goals).or_throw(); first = false) {
        problem.goals = goals;
        problem.mode = first || options.start != StartPose::previous ? SolveMode::search : SolveMode::follow;
        if (problem.mode == SolveMode::search) {
            tracked.restart(options.start, problem);
        }
        solved = tracked.pose();
        const auto began = std::chrono::steady_clock::now();
        const Solution solution = solver.solve(problem, solved);
        const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - began;
        refuse_if_unsolved(solution, lines);
        tracked.move_to(solved);
        print_result(fmt::format(R"({{"status": "{}", "position_error": {}, "angle_error": {}, "iterations": {}, )"
                                 R"("microseconds": {}, "values": {}}})"
                                 "\n",
                                 name_of(solution.status), solution.position_error, solution.angle_error,
                                 solution.iterations, took.count(), tracked.values_as_json()));
    }
}

} // namespace marionette
