#include "ik/model/sheared_solve.hpp"

#include "ik/model/posed.hpp"

namespace marionette::ik {
namespace {

/// The solver's default: a fraction of the longest chain to a goal.
double default_tolerance(const Skeleton& skeleton, std::span<const Goal> goals, std::span<const Transform> world) {
    constexpr double length_fraction = 1e-5;
    double longest = 0;
    for (const Goal& goal : goals) {
        double length = 0;
        for (int index = goal.effector; skeleton[index].parent != no_joint; index = skeleton[index].parent) {
            length += glm::distance(world[index].position, world[skeleton[index].parent].position);
        }
        longest = std::max(longest, length);
    }
    return length_fraction * longest;
}

} // namespace

// The solvers ignore shear, so each round offsets their targets by the error that it causes in the current pose.
Solution solve_with_shear(Solver& solver, const Skeleton& skeleton, const Problem& problem, std::span<Transform> pose) {
    constexpr int max_rounds = 200;
    constexpr double relaxation = 0.5; // Under-relaxation: a full correction can oscillate under strong shear.
    if (!may_shear(skeleton, pose)) {
        return solver.solve(problem, pose);
    }
    std::vector<Transform> unsheared(pose.size()); // The world pose without shear, as the solver sees it.
    const auto solve = [&](const Problem& asked, std::span<Transform> moved) {
        reflect_mirrored(skeleton, moved);
        const Solution solution = solver.solve(asked, moved);
        forward_kinematics(skeleton, moved, unsheared);
        reflect_mirrored(skeleton, moved);
        return solution;
    };
    Solution best = solve(problem, pose);
    if (!best.refusal.empty()) {
        return best;
    }
    std::vector<Goal> aims(problem.goals.begin(), problem.goals.end());
    Problem aimed = problem;
    aimed.goals = aims;
    aimed.mode = SolveMode::follow;
    Pose trial(pose.begin(), pose.end());
    const double tolerance = problem.tolerance.value_or(default_tolerance(skeleton, aims, world_pose(skeleton, pose)));
    aimed.tolerance = tolerance > 0 ? std::optional(std::min(tolerance / 10, 1e-5)) : std::nullopt;
    int iterations = 0;
    Solution last = best;
    for (int round = 0; round < max_rounds; ++round) {
        const std::vector<Transform> world = world_pose(skeleton, trial);
        iterations += last.iterations;
        last.position_error = 0;
        for (std::size_t index = 0; index < aims.size(); ++index) {
            const Goal& goal = problem.goals[index];
            if (std::optional<Vec3>& aim = aims[index].position; aim && goal.position && goal.weight > 0) {
                const Vec3 miss = *goal.position - world[goal.effector].position;
                last.position_error = std::max(last.position_error, glm::length(miss));
                *aim = glm::mix(*aim, unsheared[goal.effector].position + miss, relaxation);
            }
        }
        if (round == 0 || last.position_error < best.position_error) {
            best = last;
            std::copy(trial.begin(), trial.end(), pose.begin());
        }
        constexpr double negligible_fraction = 0.1;
        const auto is_unsheared = [&](const Goal& goal) {
            return glm::distance(world[goal.effector].position, unsheared[goal.effector].position) <=
                   negligible_fraction * tolerance;
        };
        if (round == 0 && std::all_of(aims.begin(), aims.end(), is_unsheared)) {
            return best;
        }
        if (problem.max_iterations) { // The rounds share it.
            aimed.max_iterations = *problem.max_iterations - iterations;
        }
        if (best.position_error <= tolerance || aimed.max_iterations.value_or(1) < 1) {
            break;
        }
        last = solve(aimed, trial);
    }
    best.iterations = iterations;
    if (best.status == SolveStatus::reached && best.position_error > tolerance) {
        best.status = aimed.max_iterations.value_or(1) < 1 ? SolveStatus::out_of_iterations : SolveStatus::blocked;
    }
    return best;
}

} // namespace marionette::ik
