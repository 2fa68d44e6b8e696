#include "bindings/c/boundary.hpp"

#include <marionette/chain.hpp>

using namespace marionette;
using namespace marionette::c;

struct MarionetteSolver {
    Solver solver;
    // These are as long as the skeleton, so that a solve allocates nothing.
    Pose pose;
    Pose preferred;
    std::vector<Goal> goals;
};

struct MarionetteChain {
    Chain chain;
};

namespace marionette::c {
namespace {

Goal read_goal(const MarionetteGoal& given) {
    constexpr int all_parts = MARIONETTE_GOAL_POSITION | MARIONETTE_GOAL_ORIENTATION | MARIONETTE_GOAL_POLE;
    require((given.parts & ~all_parts) == 0, "a goal's parts", "have an unknown flag");
    require(given.weight > 0, "a goal's weight", "must be above zero");
    Goal goal{.effector = given.effector, .weight = finite(given.weight, "a goal")};
    if ((given.parts & MARIONETTE_GOAL_POSITION) != 0) {
        goal.position = read(given.pose.position, "a goal");
    }
    if ((given.parts & MARIONETTE_GOAL_ORIENTATION) != 0) {
        goal.orientation = read(given.pose.orientation, "a goal");
    }
    if ((given.parts & MARIONETTE_GOAL_POLE) != 0) {
        goal.pole = read(given.pole, "a goal");
    }
    return goal;
}

Problem read_problem(const MarionetteProblem& given, MarionetteSolver& solver) {
    require(given.goal_count <= solver.goals.size(), "goal_count", "is more than the number of joints");
    std::ranges::transform(array(given.goals, given.goal_count, "the array of goals"), solver.goals.begin(), read_goal);
    Problem problem{.goals = std::span(solver.goals).first(given.goal_count),
                    .solver = read_enum<SolverKind>(given.solver, MARIONETTE_SOLVER_FABRIK_TEXTBOOK + 1, "the solver"),
                    .mode = given.search != 0 ? SolveMode::search : SolveMode::follow,
                    .locked = array(given.locked, given.locked_count, "the array of locked joints")};
    if (finite(given.tolerance, "the tolerance") != 0) {
        problem.tolerance = given.tolerance;
    }
    if (given.max_iterations != 0) {
        problem.max_iterations = given.max_iterations;
    }
    if (given.preferred != nullptr) {
        read_pose(given.preferred, solver.preferred.size(), solver.preferred);
        problem.preferred = solver.preferred;
    }
    return problem;
}

template <typename Handle>
auto& chain_of(Handle* handle, std::size_t n) {
    auto& chain = at(handle, "the chain").chain;
    require_count(n, chain.size(), "n");
    return chain;
}

} // namespace
} // namespace marionette::c

MarionetteError marionette_solver_create(const MarionetteSkeleton* skeleton, MarionetteSolver** solver) {
    return create(solver, [&] {
        const std::size_t size = skeleton_of(skeleton).joints().size();
        return MarionetteSolver{Solver(skeleton_of(skeleton)), Pose(size), Pose(size), std::vector<Goal>(size)};
    });
}

void marionette_solver_destroy(MarionetteSolver* solver) {
    delete solver;
}

MarionetteError marionette_solver_solve(MarionetteSolver* solver, const MarionetteProblem* problem,
                                        MarionetteTransform* pose, size_t joint_count, MarionetteSolution* solution) {
    return guarded([&] {
        MarionetteSolver& own = at(solver, "the solver");
        MarionetteSolution& out = at(solution, "the solution");
        read_pose(pose, joint_count, own.pose);
        const Solution found = own.solver.solve(read_problem(at(problem, "the problem"), own), own.pose);
        require(found.refusal.empty(), "it cannot be solved:", found.refusal);
        write_pose(own.pose, pose, joint_count);
        out = {static_cast<int32_t>(found.status), found.iterations, found.position_error, found.angle_error};
    });
}

MarionetteError marionette_chain_create(const MarionetteSkeleton* skeleton, int32_t effector, MarionetteChain** chain) {
    return create(chain, [&] { return MarionetteChain{Chain(skeleton_of(skeleton), effector)}; });
}

void marionette_chain_destroy(MarionetteChain* chain) {
    delete chain;
}

MarionetteError marionette_chain_size(const MarionetteChain* chain, size_t* n) {
    return guarded([&] { at(n, "n") = at(chain, "the chain").chain.size(); });
}

MarionetteError marionette_chain_joints(const MarionetteChain* chain, int32_t* joints, double* lower, double* upper,
                                        size_t n) {
    return guarded([&] {
        const Chain& own = chain_of(chain, n);
        require(joints != nullptr && lower != nullptr && upper != nullptr, "an array", "is NULL");
        std::ranges::copy(own.joints(), joints);
        std::ranges::transform(own.limits(), lower, &Range::min);
        std::ranges::transform(own.limits(), upper, &Range::max);
    });
}

MarionetteError marionette_chain_forward(MarionetteChain* chain, const double* values, size_t n, size_t count,
                                         MarionettePose* poses) {
    return guarded([&] {
        const Chain& own = chain_of(chain, n);
        const std::span<MarionettePose> out = array(poses, count, "the array of poses");
        const std::span<const double> given = common::all_finite(array(values, count, "values", n), "values");
        for (std::size_t index = 0; index < count; ++index) {
            Rigid pose;
            own.forward(given.subspan(index * n, n), {&pose, 1});
            out[index] = written(pose);
        }
    });
}

MarionetteError marionette_chain_jacobian(MarionetteChain* chain, const double* values, size_t n, size_t count,
                                          double* jacobians) {
    return guarded([&] {
        const Chain& own = chain_of(chain, n);
        const std::span<double> out = array(jacobians, count, "the array of Jacobians", 6 * n);
        own.jacobian(common::all_finite(array(values, count, "values", n), "values"), out);
    });
}

MarionetteError marionette_chain_solve(MarionetteChain* chain, const MarionettePose* poses, const double* starts,
                                       size_t n, size_t count, double tolerance, double* values, uint8_t* reached) {
    return guarded([&] {
        Chain& own = chain_of(chain, n);
        const std::span<double> out = array(values, count, "values", n);
        const std::span<uint8_t> flags = array(reached, count, "reached");
        std::vector<Rigid> targets;
        targets.reserve(count);
        for (const MarionettePose& pose : array(poses, count, "the array of poses")) {
            targets.push_back(read(pose, "a pose"));
        }
        const std::span<const double> given = array(starts, starts == nullptr ? 0 : count, "starts", n);
        const std::vector<double> from(given.begin(), given.end()); // A copy, as they may be `values`.
        const auto found = std::make_unique<bool[]>(count);
        own.solve({targets, common::all_finite<double>(from, "starts"), finite(tolerance, "the tolerance")}, out,
                  {found.get(), count});
        std::copy_n(found.get(), count, flags.begin());
    });
}
