#include "tests/ik/allocation_count.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {

TEST_CASE("on random trees, solves keep limits and locks, report their true error, and allocate nothing") {
    const SolverKind kind = GENERATE(SolverKind::automatic, SolverKind::ccd, SolverKind::fabrik, SolverKind::jacobian);
    constexpr int trials = 300;
    Random random;
    int reached = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const int count = 3 + trial % 10;
        Rig rig(random.tree(count), kind, SolveMode::search);
        const std::array locked{count / 2};
        rig.problem.locked = locked;
        const Transform locked_pose = rig.pose[count / 2];
        Pose source = random.pose(rig.skeleton);
        source[count / 2] = locked_pose;
        const std::vector<Transform> wanted = in_world(rig.skeleton, source);
        const std::array goals{Goal{.effector = count - 1, .position = wanted[count - 1].position},
                               Goal{.effector = count - 2, .position = wanted[count - 2].position, .weight = 2}};
        const std::span used = std::span(goals).first(1 + trial % 2);

        const std::size_t allocations = allocation_count();
        const Solution solution = rig.solve_all(used);
        const std::size_t allocated = allocation_count() - allocations;

        double error = 0;
        for (const Goal& goal : used) {
            error = std::max(error, glm::distance(rig.world(goal.effector).position, wanted[goal.effector].position));
        }
        CAPTURE(name_of(kind), trial);
        CHECK(allocated == 0);
        CHECK(within_limits(rig.skeleton, rig.pose));
        CHECK(rig.pose[count / 2] == locked_pose);
        CHECK_THAT(solution.position_error, WithinAbs(error, 1e-14));
        reached += error < 1e-3 ? 1 : 0;
    }
    CHECK(reached >= trials * 99 / 100);
}

TEST_CASE("the count of allocations sees a solver being made") {
    const Skeleton skeleton = arm();
    const std::size_t before = allocation_count();
    const Solver solver(skeleton);
    CHECK(allocation_count() > before);
}

TEST_CASE("a slider and a free root move in a straight line") {
    SECTION("a slider stops at its limit") {
        Rig rig(chain({{{.kind = JointKind::slider, .limits = {Range{0, 2}}}, 1}}));
        CHECK(rig.reaches({1.5, 1, 0}, 1e-9));
        CHECK_THAT(rig.solve({.position = Vec3{5, 1, 0}}).position_error, WithinAbs(3, 1e-9));
    }
    SECTION("a free root goes anywhere") {
        CHECK(Rig(arm({.kind = JointKind::free})).reaches({50, -20, 3}, 1e-5));
    }
}

TEST_CASE("the budget and the tolerance are kept to") {
    Rig rig(even_chain(ball(), 20));
    rig.problem.tolerance = 1e-11;
    rig.problem.max_iterations = 2;
    const Solution cut = rig.solve({.position = Vec3{0.3, 0.2, 0.1}});
    CHECK(cut.status == SolveStatus::out_of_iterations);
    CHECK(cut.iterations == 2);
    rig.problem.max_iterations.reset();
    CHECK(rig.reaches({0.3, 0.2, 0.1}, 1e-11));
}

TEST_CASE("one iteration at a time leaves each step in the pose, and gets there") {
    Rig rig(even_chain(GENERATE(ball(), hinge({0, 0, 1}, {-2, 2})), 6),
            GENERATE(SolverKind::ccd, SolverKind::fabrik, SolverKind::jacobian));
    rig.problem.max_iterations = 1;
    const Vec3 target{0.5, 0.3, 0};
    double error = glm::distance(rig.tip(), target);
    for (int step = 0; step < 500 && error > 1e-5; ++step) {
        REQUIRE(rig.solve({.position = target}).iterations == 1);
        REQUIRE(glm::distance(rig.tip(), target) < error);
        error = glm::distance(rig.tip(), target);
    }
    CHECK(error <= 1e-5);
}

TEST_CASE("an iteration of FABRIK is its paper's two passes") {
    Rig rig(even_chain(ball(), 4), SolverKind::fabrik);
    rig.problem.max_iterations = 1;
    std::array<Vec3, 5> points{{{0, 0, 0}, {0, 0.25, 0}, {0, 0.5, 0}, {0, 0.75, 0}, {0.5, 0.3, 0.2}}};
    rig.solve({.position = points[4]});
    for (int index = 3; index > 0; --index) {
        points[index] = points[index + 1] + glm::normalize(points[index] - points[index + 1]) * 0.25;
    }
    for (int index = 1; index <= 4; ++index) {
        points[index] = points[index - 1] + glm::normalize(points[index] - points[index - 1]) * 0.25;
        CHECK(glm::distance(rig.world(index).position, points[index]) < 1e-12);
    }
}

TEST_CASE("a bad goal is refused with a reason, and the pose stays") {
    Rig rig(arm());
    rig.problem.base = 1;
    const Vec3 near{0.1};
    const Goal goal = GENERATE_COPY(Goal{}, Goal{.position = Vec3{std::nan("")}}, Goal{.orientation = Quat{0, 0, 0, 0}},
                                    Goal{.position = near, .weight = -1}, Goal{.effector = 7, .position = near},
                                    Goal{.effector = 0, .position = near});
    const Solution solution = rig.solve(goal);
    CHECK(solution.status == SolveStatus::invalid_input);
    CHECK(!solution.refusal.empty());
    CHECK(rig.pose == rest_pose(rig.skeleton));
}

} // namespace marionette
