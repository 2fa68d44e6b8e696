// When a search gives up.
#include "tests/ik/solvers/hard_cases.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
namespace {

constexpr int tenth_of_exhaustive = 3'750; // An exhaustive search restarts for three quarters of 50,000 iterations.

/// Limbs of one hinge each, side by side on a fixed root. Limb n's tip is joint 2n + 2.
Skeleton comb(int limbs, const Range& range) {
    Skeleton skeleton;
    skeleton.add({});
    for (int limb = 0; limb < limbs; ++limb) {
        Joint joint = hinge({0, 0, 1}, range);
        joint.parent = 0;
        joint.rest = {range.max};
        skeleton.add({.parent = skeleton.add(joint), .origin = {.position = {0, 1, 0}}});
    }
    return skeleton;
}

} // namespace

TEST_CASE("a search gives up early on a blocked target, at the closest pose, unless it is given a budget") {
    // Two joints go to the analytic solver's fallback, six to the compiled chain, and twenty to the general path.
    const int count = GENERATE(2, 6, 20);
    const double limit = 1.0 / count;
    Rig rig(even_chain(hinge({0, 0, 1}, {-limit, limit}), count), SolverKind::automatic, SolveMode::search);
    // The tip comes nearest to the root with every joint after the first fully bent, as a chord of a regular polygon.
    const double closest = std::sin(count * limit / 2) / std::sin(limit / 2) / count;
    const Goal goal{.position = Vec3{0}};
    const Solution quick = rig.solve(goal);
    CHECK(quick.status == SolveStatus::blocked);
    CHECK(quick.iterations < tenth_of_exhaustive);
    CHECK_THAT(quick.position_error, WithinAbs(closest, 1e-6));

    rig.problem.max_iterations = 20'000;
    const Solution longer = rig.solve(goal);
    CHECK(longer.iterations > 10'000);
    CHECK(longer.iterations <= 20'000);
}

TEST_CASE("on trees of limited balls, a search meets every reachable target and soon gives up on the others") {
    Random random;
    int misses = 0;
    int iterations = 0;
    for (int trial = 0; trial < 400; ++trial) {
        Rig rig(limited_balls(random, 2 + trial % 15, 0.25), SolverKind::automatic, SolveMode::search);
        const bool reachable = trial % 10 != 1;
        const Pose source = pose_past_limits(random, rig.skeleton, reachable ? 0 : half_turn);
        const Solution solution =
            rig.solve_all(goals_met_by(rig.skeleton, source, tips_of(rig.skeleton), trial % 3 > 0));
        CAPTURE(trial);
        CHECK((!reachable || solution.status == SolveStatus::reached));
        if (solution.status == SolveStatus::blocked) {
            ++misses;
            iterations += solution.iterations;
        }
    }
    CHECK(misses >= 10);
    CHECK(iterations < misses * tenth_of_exhaustive);
}

TEST_CASE("each of many separate limbs ends at its own closest pose") {
    // Every target is in the gap between the limits, 0.2 rad from the lower, and every limb starts at the upper.
    constexpr int limbs = 16;
    Rig rig(comb(limbs, {-2.5, 2.5}), SolverKind::automatic, SolveMode::search);
    std::vector<Goal> goals(limbs);
    for (int limb = 0; limb < limbs; ++limb) {
        goals[limb] = {.effector = 2 * limb + 2, .position = Vec3{std::sin(2.7), std::cos(2.7), 0}};
    }
    const Solution solution = rig.solve_all(goals);
    CHECK(solution.status == SolveStatus::blocked);
    CHECK_THAT(solution.position_error, WithinAbs(2 * std::sin(0.1), 1e-6));
}

} // namespace marionette
