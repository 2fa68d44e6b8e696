#include "ik/solvers/solver.hpp"

#include "ik/solvers/analytic.hpp"
#include "ik/solvers/ccd.hpp"
#include "ik/solvers/fabrik.hpp"
#include "ik/solvers/jacobian.hpp"
#include "ik/solvers/linkage_builder.hpp"

#include <cmath>

namespace marionette {
namespace {

constexpr int default_follow_iterations = 2'000;
constexpr int default_search_iterations = 50'000;

/// Small enough to square. False for NaN.
template <typename Vector>
bool in_range(const Vector& vector) {
    constexpr double largest = 1e100;
    return glm::length(vector) < largest;
}

bool has_joint(const Skeleton& skeleton, int index) {
    return index >= 0 && index < skeleton.size();
}

std::string_view fault_in(const Goal& goal, const Skeleton& skeleton, int base) {
    if (!has_joint(skeleton, goal.effector)) {
        return "an effector is not a joint of the skeleton";
    }
    if (!goal.position && !goal.orientation) {
        return "a goal needs a position or an orientation";
    }
    if (!in_range(goal.position.value_or(Vec3{0})) || !in_range(goal.pole.value_or(Vec3{0}))) {
        return "a position or pole is not a number, or is beyond 1e100";
    }
    if (goal.orientation && (!in_range(*goal.orientation) || glm::length(*goal.orientation) == 0)) {
        return "an orientation is zero, not a number, or beyond 1e100";
    }
    if (!std::isfinite(goal.weight) || goal.weight < 0) {
        return "a weight is negative or not finite";
    }
    int ancestor = goal.effector;
    while (base != no_joint && ancestor > base) {
        ancestor = skeleton[ancestor].parent;
    }
    return base == no_joint || ancestor == base ? "" : "an effector is not below the base";
}

std::string_view fault_in(const Problem& problem, const Skeleton& skeleton, std::span<const Transform> pose) {
    const auto usable = [](const Transform& local) {
        return in_range(local.position) && in_range(local.orientation) && in_range(local.scale);
    };
    if (pose.size() != skeleton.joints().size() || !std::all_of(pose.begin(), pose.end(), usable)) {
        return "the pose does not have one finite transform for each joint";
    }
    if (const std::span preferred = problem.preferred;
        !preferred.empty() &&
        (preferred.size() != pose.size() || !std::all_of(preferred.begin(), preferred.end(), usable))) {
        return "the preferred pose does not have one finite transform for each joint";
    }
    if (problem.goals.size() > pose.size()) {
        return "there are more goals than joints";
    }
    const auto known = [&](int index) { return has_joint(skeleton, index); };
    if ((problem.base != no_joint && !known(problem.base)) ||
        !std::all_of(problem.locked.begin(), problem.locked.end(), known)) {
        return "the base or a locked joint is not a joint of the skeleton";
    }
    if (!(problem.tolerance.value_or(1) > 0) || problem.max_iterations.value_or(1) < 1) {
        return "the tolerance and the number of iterations must be above zero";
    }
    for (const Goal& goal : problem.goals) {
        if (const std::string_view fault = fault_in(goal, skeleton, problem.base); !fault.empty()) {
            return fault;
        }
    }
    return {};
}

Solution measure(std::span<const Goal> goals, std::span<const Transform> world) {
    Solution solution;
    for (const Goal& goal : goals) {
        const Transform& effector = world[goal.effector];
        if (goal.weight > 0 && goal.position) {
            solution.position_error =
                std::max(solution.position_error, glm::distance(effector.position, *goal.position));
        }
        if (goal.weight > 0 && goal.orientation) {
            solution.angle_error =
                std::max(solution.angle_error, angle_between(effector.orientation, *goal.orientation));
        }
    }
    return solution;
}

} // namespace

struct Solver::Workspace {
    explicit Workspace(Skeleton own)
        : skeleton(std::move(own)), start(skeleton.joints().size()), world(start.size()), builder(skeleton),
          linkage(skeleton), ccd(linkage), fabrik(linkage), jacobian(linkage), analytic(linkage, ccd) {}

    /// Why that solver cannot take the linkage; empty if it can.
    [[nodiscard]] std::string_view obstacle(SolverKind kind) const {
        switch (kind) {
        case SolverKind::analytic:
            return analytic.obstacle();
        case SolverKind::ccd:
            return linkage.preferred.empty() ? "" : "the ccd solver takes no preferred pose";
        case SolverKind::fabrik:
            return linkage.preferred.empty() ? "" : "the fabrik solver takes no preferred pose";
        default:
            return jacobian.obstacle();
        }
    }

    [[nodiscard]] SolverKind best_solver() const {
        if (analytic.obstacle().empty()) {
            return SolverKind::analytic;
        }
        return jacobian.obstacle().empty() || !linkage.preferred.empty() ? SolverKind::jacobian : SolverKind::ccd;
    }

    Effort run(SolverKind kind, SolveMode mode, int budget) {
        switch (kind) {
        case SolverKind::analytic:
            return analytic.solve(mode, budget);
        case SolverKind::ccd:
            return ccd.solve(mode, budget);
        case SolverKind::fabrik:
            return fabrik.solve(mode, budget);
        default:
            return jacobian.solve(mode, budget);
        }
    }

    Skeleton skeleton;
    Pose start;
    std::vector<Transform> world;
    LinkageBuilder builder;
    Linkage linkage;
    Ccd ccd;
    Fabrik fabrik;
    Jacobian jacobian;
    Analytic analytic;
};

Solver::Solver(Skeleton skeleton) : workspace_(std::make_unique<Workspace>(std::move(skeleton))) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Problem& problem, std::span<Transform> pose) {
    auto& [skeleton, start, world, builder, linkage, ccd, fabrik, jacobian, analytic] = *workspace_;
    if (const std::string_view fault = fault_in(problem, skeleton, pose); !fault.empty()) {
        return {.status = SolveStatus::invalid_input, .refusal = fault};
    }
    for (int index = 0; index < skeleton.size(); ++index) {
        start[index] = clamp_to_limits(skeleton[index], pose[index]);
    }
    follow_mimics(skeleton, start);
    builder.build(problem, start, linkage);

    const SolverKind kind = problem.solver == SolverKind::automatic ? workspace_->best_solver() : problem.solver;
    if (const std::string_view obstacle = workspace_->obstacle(kind); !obstacle.empty()) {
        forward_kinematics(skeleton, pose, world);
        Solution solution = measure(problem.goals, world);
        solution.status = SolveStatus::unsupported;
        solution.refusal = obstacle;
        return solution;
    }
    const int budget = problem.max_iterations.value_or(problem.mode == SolveMode::follow ? default_follow_iterations
                                                                                         : default_search_iterations);
    const Effort effort = workspace_->run(kind, problem.mode, budget);
    std::copy(start.begin(), start.end(), pose.begin());
    linkage.store(pose);
    follow_mimics(skeleton, pose);

    forward_kinematics(skeleton, pose, world);
    Solution solution = measure(problem.goals, world);
    solution.iterations = effort.iterations;
    if (solution.position_error <= linkage.position_tolerance * linkage.unit &&
        solution.angle_error <= linkage.angle_tolerance) {
        solution.status = SolveStatus::reached;
    } else if (linkage.out_of_reach()) {
        solution.status = SolveStatus::out_of_reach;
    } else {
        solution.status = effort.cut_short ? SolveStatus::out_of_iterations : SolveStatus::blocked;
    }
    return solution;
}

} // namespace marionette
