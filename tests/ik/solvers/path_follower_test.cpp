#include "tests/ik/allocation_count.hpp"
#include "tests/ik/solvers/hard_cases.hpp"
#include "tests/support/catch.hpp"

#include <marionette/path_follower.hpp>

namespace marionette {
namespace {

constexpr double step_rad = 0.3 + 1e-9; // The bound for a slow target.

/// One bone of length 1 that cannot point within 0.14 rad of straight down.
struct Dial {
    Solution point_at(double angle) {
        const Goal goal{.effector = 1, .position = Vec3{-std::sin(angle), std::cos(angle), 0}};
        problem.goals = {&goal, 1};
        const Solution solution = follower.solve(problem, pose);
        problem.goals = {};
        return solution;
    }
    [[nodiscard]] double value() const { return values_of(skeleton[0], pose[0])[0]; }

    Skeleton skeleton = even_chain(hinge({0, 0, 1}, {-3, 3}), 1);
    PathFollower follower{skeleton};
    Pose pose = rest_pose(skeleton);
    Problem problem;
};

} // namespace

TEST_CASE("a follower goes the long way round a limit in bounded steps, and reports its true error") {
    Dial dial;
    dial.problem.solver = GENERATE(SolverKind::automatic, SolverKind::ccd, SolverKind::fabrik, SolverKind::jacobian);
    dial.point_at(2.5);
    for (int frame = 1; frame <= 150; ++frame) {
        const double angle = 2.5 + 0.01 * frame;
        const double before = dial.value();
        const Solution solution = dial.point_at(angle);
        const double miss = std::abs(2 * std::sin((angle - dial.value()) / 2));
        CAPTURE(frame);
        REQUIRE(std::abs(dial.value() - before) <= step_rad);
        REQUIRE_THAT(solution.position_error, WithinAbs(miss, 1e-9));
        REQUIRE(solution.status == (miss <= 1e-5 ? SolveStatus::reached : SolveStatus::blocked));
    }
    CHECK_THAT(dial.value(), WithinAbs(4 - full_turn, 1e-5));
}

TEST_CASE("a follower meets every point of a coarse path that passes near the base") {
    const Skeleton skeleton = even_chain(hinge({0, 0, 1}), 2);
    PathFollower follower(skeleton);
    Pose pose = rest_pose(skeleton);
    for (int step = -8; step <= 8; ++step) { // At the nearest, the root turns by 0.46 rad in a step.
        const Goal goal{.effector = 2, .position = Vec3{0.05 * step, 0.1, 0}};
        const SolveMode mode = step == -8 ? SolveMode::search : SolveMode::follow;
        CHECK(follower.solve({.goals = {&goal, 1}, .mode = mode}, pose).status == SolveStatus::reached);
    }
}

TEST_CASE("a follower comes to rest on a fixed target, blocked or not") {
    const double last = GENERATE(3.1, 3.3);
    Dial dial;
    for (int frame = -50; frame < 30; ++frame) {
        dial.point_at(last + 0.01 * std::min(frame, 0));
    }
    const Pose settled = dial.pose;
    CHECK(dial.point_at(last).iterations < 100);
    CHECK(dial.pose == settled);
    CHECK_THAT(dial.value(), WithinAbs(last < half_turn ? 3 : last - full_turn, 1e-5));
}

TEST_CASE("a follower meets a target that jumps at once, and starts afresh from a pose that is not its own") {
    Dial dial;
    dial.point_at(0);
    CHECK(dial.point_at(2.9).status == SolveStatus::reached);
    CHECK(dial.point_at(-2.5).status == SolveStatus::reached);
    dial.pose = rest_pose(dial.skeleton);
    CHECK(dial.point_at(-2.5).status == SolveStatus::reached);
}

TEST_CASE("a follower keeps to a budget, and leaves the pose alone for a bad goal") {
    Dial dial;
    const int budget = GENERATE(1, 100, 130);
    dial.problem.max_iterations = budget;
    for (int frame = 0; frame < 100; ++frame) {
        REQUIRE(dial.point_at(2.5 + 0.01 * frame).iterations <= budget);
    }
    const Pose before = dial.pose;
    CHECK(dial.point_at(std::nan("")).status == SolveStatus::invalid_input);
    CHECK(dial.pose == before);
}

TEST_CASE("a follower moves a joint off its limit in the null space") {
    // Two hinges on one axis share the turn. The least-squares step alone would leave them 1 rad apart.
    const Joint joint = hinge({0, 0, 1}, {-1, 1});
    const Skeleton skeleton = chain({{joint, 0}, {joint, 1}});
    PathFollower follower(skeleton);
    Pose pose = rest_pose(skeleton);
    pose[0] = local_transform(skeleton[0], {1});
    for (int frame = 0; frame < 200; ++frame) {
        const Goal goal{.effector = 2, .orientation = glm::angleAxis(1 + 0.3 * std::sin(0.1 * frame), Vec3{0, 0, 1})};
        REQUIRE(follower.solve({.goals = {&goal, 1}}, pose).status == SolveStatus::reached);
    }
    CHECK_THAT(values_of(skeleton[0], pose[0])[0], WithinAbs(values_of(skeleton[1], pose[1])[0], 0.1));
}

TEST_CASE("on random trees, a follower keeps limits and locks, never jumps, and ends on the path with no allocation") {
    constexpr int paths = 60;
    constexpr int frames = 120;
    Random random;
    int missed = 0;
    for (int trial = 0; trial < paths; ++trial) {
        const bool of_balls = trial % 3 > 0;
        const Skeleton skeleton = of_balls ? limited_balls(random, 4 + trial % 11, 0.25) : random.tree(8);
        const std::vector<int> effectors = of_balls ? tips_of(skeleton) : std::vector{6, 7};
        const std::array locked{2};
        const std::vector<Pose> motion = smooth_motion(random, skeleton, frames);
        PathFollower follower(skeleton);
        Pose pose = rest_pose(skeleton);
        const Transform locked_pose = pose[2];
        std::vector<JointValues> values;
        SolveStatus status{};
        for (int frame = 0; frame < frames + 30; ++frame) { // The target rests at the end.
            Pose source = motion[std::min(frame, frames - 1)];
            source[2] = locked_pose;
            const std::vector<Goal> goals = goals_met_by(skeleton, source, effectors, true);
            const SolveMode mode = frame == 0 ? SolveMode::search : SolveMode::follow;
            const Pose before = pose;
            const std::size_t allocations = allocation_count();
            status = follower.solve({.goals = goals, .mode = mode, .locked = locked}, pose).status;
            const std::size_t allocated = allocation_count() - allocations;
            values = frame == 0 ? all_values(skeleton, pose) : values;
            CAPTURE(trial, frame);
            REQUIRE(allocated == 0);
            REQUIRE(within_limits(skeleton, pose));
            REQUIRE(pose[2] == locked_pose);
            REQUIRE((frame == 0 || largest_step(skeleton, before, pose, values) <= 0.5));
            missed += status == SolveStatus::reached ? 0 : 1;
        }
        CAPTURE(trial);
        CHECK(status == SolveStatus::reached);
    }
    CHECK(missed < paths * frames / 25);
}

} // namespace marionette
