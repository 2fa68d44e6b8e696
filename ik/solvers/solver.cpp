#include "ik/names.hpp"
#include "ik/solvers/analytic.hpp"
#include "ik/solvers/ccd.hpp"
#include "ik/solvers/compiled_chain.hpp"
#include "ik/solvers/fabrik.hpp"
#include "ik/solvers/free_chain.hpp"
#include "ik/solvers/jacobian.hpp"
#include "ik/solvers/linkage_builder.hpp"
#include "ik/solvers/reach.hpp"
#include "ik/solvers/textbook.hpp"

#include <marionette/solver.hpp>

#include <cmath>

namespace marionette {
using namespace ik;
namespace {

constexpr std::string_view unusable_pose = "the pose does not have one finite transform for each joint";

/// Whether its squared length cannot overflow. False for NaN.
template <typename Vector>
bool in_range(const Vector& vector) {
    constexpr double largest = 1e100;
    return glm::dot(vector, vector) < largest * largest;
}

bool has_joint(const Skeleton& skeleton, int index) {
    return index >= 0 && index < skeleton.size();
}

/// The reason that the goal is invalid, or empty.
std::string_view validate(const Goal& goal, const Skeleton& skeleton, int base) {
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

std::string_view validate(const Problem& problem, const Skeleton& skeleton, std::size_t pose_size) {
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
        if (const std::string_view error = validate(goal, skeleton, problem.base); !error.empty()) {
            return error;
        }
    }
    return {};
}

} // namespace

std::string_view name_of(SolverKind kind) {
    return solver_names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(SolveStatus status) {
    constexpr std::array<std::string_view, 6> names{"reached",           "out_of_reach", "blocked",
                                                    "out_of_iterations", "unsupported",  "invalid_input"};
    return names[static_cast<std::size_t>(status)];
}

class Solver::Workspace {
public:
    Workspace(Skeleton skeleton, InstructionSet set)
        : skeleton_(std::move(skeleton)), start_(skeleton_.joints().size()), world_(start_.size()), builder_(skeleton_),
          linkage_(skeleton_), ccd_(linkage_), fabrik_(linkage_), jacobian_(linkage_), analytic_(linkage_),
          textbook_(linkage_), chain_(skeleton_, set), free_chain_(skeleton_) {}

    Solution solve(const Problem& problem, std::span<Transform> pose) {
        if (const std::string_view error = validate(problem, skeleton_, pose.size()); !error.empty()) {
            return {.status = SolveStatus::invalid_input, .refusal = error};
        }
        const FastPath path = choose_fast_path(problem, pose);

        // A cached chain needs none of the preparation below: the kernel checks the joints that it moves, and the rest
        // of the pose is unchanged since it was last checked.
        if (path == FastPath::cached_chain) {
            if (const ChainResult result = chain_.solve(problem, budget_of(problem), pose);
                result.outcome != ChainOutcome::invalid_pose) {
                return finish_compiled_chain(problem, result, pose);
            }
        }

        if (!is_usable(pose)) {
            return {.status = SolveStatus::invalid_input, .refusal = unusable_pose};
        }
        start_within_limits(pose);

        if ((path == FastPath::new_chain || path == FastPath::cached_chain) &&
            chain_.compile(problem, start_, builder_, linkage_)) {
            std::copy(start_.begin(), start_.end(), pose.begin());
            return finish_compiled_chain(problem, chain_.solve(problem, budget_of(problem), pose), pose);
        }
        if (path == FastPath::free_chain && free_chain_.load(problem, start_)) {
            return solve_free_chain(problem, pose);
        }
        return solve_general(problem, problem.mode, 0, pose);
    }

private:
    /// The Jacobian solver's specialisations for one end effector. Both hand a miss on to the general path.
    enum class FastPath { none, cached_chain, new_chain, free_chain };

    /// A chosen path may still decline when it loads the clamped pose. The general path then solves instead.
    [[nodiscard]] FastPath choose_fast_path(const Problem& problem, std::span<const Transform> pose) const {
        if ((problem.solver != SolverKind::automatic && problem.solver != SolverKind::jacobian) ||
            problem.goals.size() != 1 || problem.goals[0].weight == 0 || problem.goals[0].pole ||
            !problem.preferred.empty()) {
            return FastPath::none;
        }
        const bool has_orientation = problem.goals[0].orientation.has_value();
        // A position alone leaves a large null space, in which a fast path would drift from frame to frame.
        if (!has_orientation && problem.mode == SolveMode::follow) {
            return FastPath::none;
        }
        const bool has_kernel_budget = budget_of(problem).total >= min_kernel_budget;
        if (has_kernel_budget && chain_.is_compiled_for(problem, pose)) {
            return FastPath::cached_chain;
        }
        if (has_kernel_budget && is_short_serial_chain(problem, skeleton_)) {
            return FastPath::new_chain;
        }
        return !has_orientation && problem.locked.empty() ? FastPath::free_chain : FastPath::none;
    }

    void start_within_limits(std::span<const Transform> pose) {
        for (int index = 0; index < skeleton_.size(); ++index) {
            start_[index] = clamp_to_limits(skeleton_[index], pose[index]);
        }
        follow_mimics(skeleton_, start_);
    }

    Solution finish_compiled_chain(const Problem& problem, const ChainResult& result, std::span<Transform> pose) {
        if (result.outcome == ChainOutcome::reached) {
            return {SolveStatus::reached, result.position_error, std::asin(result.angle_sine), result.iterations};
        }
        // The kernel has already done a search's restarts, so what remains is to converge from its best pose.
        const SolveMode mode = result.outcome == ChainOutcome::missed ? SolveMode::follow : problem.mode;
        start_within_limits(pose);
        return solve_general(problem, mode, result.iterations, pose);
    }

    Solution solve_free_chain(const Problem& problem, std::span<Transform> pose) {
        const int iterations = free_chain_.descend(budget_of(problem).total / 2);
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
        return solve_general(problem, problem.mode, iterations, pose);
    }

    /// Solves from `start_`, with what is left of the budget after a fast path has `spent` some iterations.
    Solution solve_general(const Problem& problem, SolveMode mode, int spent, std::span<Transform> pose) {
        builder_.build(problem, start_, linkage_);
        const SolverKind kind = problem.solver == SolverKind::automatic ? best_solver() : problem.solver;
        const std::string_view refusal = why_unsupported(kind);
        SolveStats stats;
        if (refusal.empty()) {
            stats = run(kind, mode, budget_of(problem).after(spent), problem.solver == SolverKind::automatic);
            std::copy(start_.begin(), start_.end(), pose.begin());
            linkage_.store(pose);
            follow_mimics(skeleton_, pose);
        }
        forward_kinematics(skeleton_, pose, world_);
        Solution solution = measure_errors(problem.goals, world_);
        solution.iterations = spent + stats.iterations;
        solution.refusal = refusal;
        solution.status = refusal.empty() ? status_of(problem, solution, stats) : SolveStatus::unsupported;
        return solution;
    }

    [[nodiscard]] SolverKind best_solver() const {
        if (analytic_.why_unsupported().empty()) {
            return SolverKind::analytic;
        }
        return jacobian_.why_unsupported().empty() || !linkage_.preferred.empty() ? SolverKind::jacobian
                                                                                  : SolverKind::ccd;
    }

    /// Why that solver cannot solve the linkage, or empty if it can.
    [[nodiscard]] std::string_view why_unsupported(SolverKind kind) const {
        switch (kind) {
        case SolverKind::analytic:
            return analytic_.why_unsupported();
        case SolverKind::ccd:
            return linkage_.preferred.empty() ? "" : "the ccd solver takes no preferred pose";
        case SolverKind::fabrik:
            return linkage_.preferred.empty() ? "" : "the fabrik solver takes no preferred pose";
        case SolverKind::ccd_textbook:
        case SolverKind::fabrik_textbook:
            return textbook_.why_unsupported(kind);
        default:
            return jacobian_.why_unsupported();
        }
    }

    SolveStats run(SolverKind kind, SolveMode mode, Budget budget, bool is_automatic) {
        switch (kind) {
        case SolverKind::analytic:
            if (is_automatic && mode == SolveMode::search) { // Its restarts take far fewer iterations than CCD's.
                return analytic_.solve(mode, budget, jacobian_);
            }
            return analytic_.solve(mode, budget, ccd_);
        case SolverKind::ccd:
            return ccd_.solve(mode, budget);
        case SolverKind::fabrik:
            return fabrik_.solve(mode, budget);
        case SolverKind::ccd_textbook:
        case SolverKind::fabrik_textbook:
            return textbook_.solve(kind, budget.total);
        default:
            return jacobian_.solve(mode, budget);
        }
    }

    [[nodiscard]] SolveStatus status_of(const Problem& problem, const Solution& solution,
                                        const SolveStats& stats) const {
        const double tolerance = linkage_.position_tolerance * linkage_.unit;
        if (solution.position_error <= tolerance && solution.angle_error <= linkage_.angle_tolerance) {
            return SolveStatus::reached;
        }
        if (linkage_.out_of_reach()) {
            // The linkage joins the bones on either side of a locked joint into one, which may be shorter.
            return is_in_reach_but_for_locks(skeleton_, problem, world_, tolerance) ? SolveStatus::blocked
                                                                                    : SolveStatus::out_of_reach;
        }
        return stats.out_of_budget ? SolveStatus::out_of_iterations : SolveStatus::blocked;
    }

    Skeleton skeleton_;
    Pose start_; ///< The given pose, clamped to the joint limits.
    std::vector<Transform> world_;
    LinkageBuilder builder_;
    Linkage linkage_;
    Ccd ccd_;
    Fabrik fabrik_;
    Jacobian jacobian_;
    Analytic analytic_;
    Textbook textbook_;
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
