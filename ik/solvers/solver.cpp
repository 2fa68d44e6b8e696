#include "ik/solvers/analytic.hpp"
#include "ik/solvers/ccd.hpp"
#include "ik/solvers/compiled_chain.hpp"
#include "ik/solvers/fabrik.hpp"
#include "ik/solvers/free_chain.hpp"
#include "ik/solvers/jacobian.hpp"
#include "ik/solvers/linkage_builder.hpp"

#include <marionette/solver.hpp>

#include <cmath>

namespace marionette {
using namespace ik;
namespace {

constexpr int default_follow_iterations = 2'000;
constexpr int default_search_iterations = 50'000;
constexpr std::string_view unusable_pose = "the pose does not have one finite transform for each joint";

/// Small enough to square. False for NaN.
template <typename Vector>
bool in_range(const Vector& vector) {
    constexpr double largest = 1e100;
    return glm::dot(vector, vector) < largest * largest;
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
    if (goal.orientation && (!in_range(*goal.orientation) || glm::dot(*goal.orientation, *goal.orientation) == 0)) {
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

bool is_usable(std::span<const Transform> pose) {
    return std::all_of(pose.begin(), pose.end(), [](const Transform& local) {
        return in_range(local.position) && in_range(local.orientation) && in_range(local.scale);
    });
}

std::string_view fault_in(const Problem& problem, const Skeleton& skeleton, std::size_t pose_size) {
    if (pose_size != skeleton.joints().size()) {
        return unusable_pose;
    }
    if (!problem.preferred.empty() && (problem.preferred.size() != pose_size || !is_usable(problem.preferred))) {
        return "the preferred pose does not have one finite transform for each joint";
    }
    if (problem.goals.size() > pose_size) {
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

int budget_of(const Problem& problem) {
    return problem.max_iterations.value_or(problem.mode == SolveMode::follow ? default_follow_iterations
                                                                             : default_search_iterations);
}

} // namespace

class Solver::Workspace {
public:
    Workspace(Skeleton skeleton, InstructionSet set)
        : skeleton_(std::move(skeleton)), start_(skeleton_.joints().size()), world_(start_.size()), builder_(skeleton_),
          linkage_(skeleton_), ccd_(linkage_), fabrik_(linkage_), jacobian_(linkage_), analytic_(linkage_, ccd_),
          chain_(skeleton_, set), free_chain_(skeleton_) {}

    Solution solve(const Problem& problem, std::span<Transform> pose) {
        if (const std::string_view fault = fault_in(problem, skeleton_, pose.size()); !fault.empty()) {
            return {.status = SolveStatus::invalid_input, .refusal = fault};
        }
        const int budget = budget_of(problem);
        const bool suits_chain = CompiledChain::suits(problem);
        ChainResult fast{.outcome = ChainOutcome::unreadable};
        if (suits_chain && chain_.fits(problem, pose)) {
            fast = chain_.solve(problem, budget, pose);
        }
        if (fast.outcome == ChainOutcome::unreadable) {
            if (!is_usable(pose)) {
                return {.status = SolveStatus::invalid_input, .refusal = unusable_pose};
            }
            start_within_limits(pose);
            if (free_chain_.read(problem, start_)) {
                return solve_free_chain(problem, budget, pose);
            }
            if (!suits_chain || !chain_.may_compile(problem) || !chain_.compile(problem, start_, builder_, linkage_)) {
                return solve_linkage(problem, problem.mode, budget, pose);
            }
            std::copy(start_.begin(), start_.end(), pose.begin());
            fast = chain_.solve(problem, budget, pose);
        }
        if (fast.outcome == ChainOutcome::reached) {
            return {SolveStatus::reached, fast.position_error, std::asin(fast.angle_sine), fast.iterations};
        }
        start_within_limits(pose);
        const SolveMode mode = fast.outcome == ChainOutcome::missed ? SolveMode::follow : problem.mode;
        Solution solution = solve_linkage(problem, mode, budget - fast.iterations, pose);
        solution.iterations += fast.iterations;
        return solution;
    }

private:
    void start_within_limits(std::span<const Transform> pose) {
        for (int index = 0; index < skeleton_.size(); ++index) {
            start_[index] = clamp_to_limits(skeleton_[index], pose[index]);
        }
        follow_mimics(skeleton_, start_);
    }

    /// From `start_`, which the free chain has read.
    Solution solve_free_chain(const Problem& problem, int budget, std::span<Transform> pose) {
        const int iterations = free_chain_.descend(budget / 2);
        std::copy(start_.begin(), start_.end(), pose.begin());
        if (iterations > 0) {
            free_chain_.store(pose);
        }
        forward_kinematics(skeleton_, pose, world_);
        const Goal& goal = problem.goals.front();
        const double error = glm::distance(world_[goal.effector].position, goal.position.value_or(Vec3{0}));
        if (error <= free_chain_.tolerance()) {
            return {SolveStatus::reached, error, 0, iterations};
        }
        Solution solution = solve_linkage(problem, problem.mode, budget - iterations, pose);
        solution.iterations += iterations;
        return solution;
    }

    /// From `start_`.
    Solution solve_linkage(const Problem& problem, SolveMode mode, int budget, std::span<Transform> pose) {
        builder_.build(problem, start_, linkage_);
        const SolverKind kind = problem.solver == SolverKind::automatic ? best_solver() : problem.solver;
        const std::string_view refusal = obstacle(kind);
        Effort effort;
        if (refusal.empty()) {
            effort = kind == SolverKind::analytic ? analytic_.solve(mode, budget) : descent(kind).solve(mode, budget);
            std::copy(start_.begin(), start_.end(), pose.begin());
            linkage_.store(pose);
            follow_mimics(skeleton_, pose);
        }
        forward_kinematics(skeleton_, pose, world_);
        Solution solution = measure(problem.goals, world_);
        solution.iterations = effort.iterations;
        solution.refusal = refusal;
        solution.status = refusal.empty() ? status_of(solution, effort) : SolveStatus::unsupported;
        return solution;
    }

    [[nodiscard]] SolverKind best_solver() const {
        if (analytic_.obstacle().empty()) {
            return SolverKind::analytic;
        }
        return jacobian_.obstacle().empty() || !linkage_.preferred.empty() ? SolverKind::jacobian : SolverKind::ccd;
    }

    /// Why that solver cannot take the linkage; empty if it can.
    [[nodiscard]] std::string_view obstacle(SolverKind kind) const {
        switch (kind) {
        case SolverKind::analytic:
            return analytic_.obstacle();
        case SolverKind::ccd:
            return linkage_.preferred.empty() ? "" : "the ccd solver takes no preferred pose";
        case SolverKind::fabrik:
            return linkage_.preferred.empty() ? "" : "the fabrik solver takes no preferred pose";
        default:
            return jacobian_.obstacle();
        }
    }

    Descent& descent(SolverKind kind) {
        if (kind == SolverKind::jacobian) {
            return jacobian_;
        }
        return kind == SolverKind::fabrik ? fabrik_ : ccd_;
    }

    [[nodiscard]] SolveStatus status_of(const Solution& solution, const Effort& effort) const {
        if (solution.position_error <= linkage_.position_tolerance * linkage_.unit &&
            solution.angle_error <= linkage_.angle_tolerance) {
            return SolveStatus::reached;
        }
        if (linkage_.out_of_reach()) {
            return SolveStatus::out_of_reach;
        }
        return effort.cut_short ? SolveStatus::out_of_iterations : SolveStatus::blocked;
    }

    Skeleton skeleton_;
    Pose start_;
    std::vector<Transform> world_;
    LinkageBuilder builder_;
    Linkage linkage_;
    Ccd ccd_;
    Fabrik fabrik_;
    Jacobian jacobian_;
    Analytic analytic_;
    CompiledChain chain_;
    FreeChain free_chain_;
};

Solver::Solver(Skeleton skeleton, InstructionSet set)
    : workspace_(std::make_unique<Workspace>(std::move(skeleton), set)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Problem& problem, std::span<Transform> pose) {
    return workspace_->solve(problem, pose);
}

} // namespace marionette
