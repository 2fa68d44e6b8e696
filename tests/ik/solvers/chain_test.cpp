// Requirements that every iterative solver must meet on a chain or a tree.
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
namespace {

constexpr double tolerance = 1e-5; // The default, for a chain of length 1.
const Joint planar = hinge({0, 0, 1});
const Joint one_way = ball({Range{0, 1.2}, locked_axis, locked_axis});
const Joint stiff = ball({Range{-0.6, 0.6}, Range{-0.6, 0.6}, Range{-0.6, 0.6}});

SolverKind iterative_solver() {
    return GENERATE(SolverKind::ccd, SolverKind::fabrik, SolverKind::jacobian);
}

/// A trunk with two arms of two bones each, whose tips are joints 3 and 6.
Skeleton fork() {
    Skeleton skeleton;
    skeleton.add(ball());
    for (const double side : {-1, 1}) {
        const int first = skeleton.add({.parent = 0, .kind = JointKind::ball, .origin = {.position = {0, 1, 0}}});
        skeleton.add({.parent = first, .kind = JointKind::ball, .origin = {.position = {side, 0, 0}}});
        skeleton.add({.parent = first + 1, .origin = {.position = {side, 0, 0}}});
    }
    return skeleton;
}

} // namespace

TEST_CASE("a chain reaches targets made by forward kinematics at every count from 2 to 50") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    const Joint joint = GENERATE(ball(), planar, one_way, stiff);
    Random random;
    for (int count = 2; count <= 50; ++count) {
        Rig rig(even_chain(joint, count), kind, SolveMode::search);
        int missed = 0;
        for (int trial = 0; trial < 20; ++trial) {
            missed += rig.reaches(in_world(rig.skeleton, random.pose(rig.skeleton)).back().position, tolerance) ? 0 : 1;
        }
        CAPTURE(count);
        CHECK(missed == 0);
    }
}

TEST_CASE("a straight chain reaches along its own line and out to full reach, with no restart") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    const Joint joint = GENERATE(ball(), planar);
    const Vec3 line = GENERATE(Vec3{0, 1, 0}, Vec3{0, -1, 0}, Vec3{0.6, -0.8, 0});
    for (int count = 2; count <= 50; ++count) {
        Rig rig(even_chain(joint, count), kind);
        for (const double distance : {0.0, 0.1, 0.5, 0.9, 0.99, 0.999, 0.9999, 1.0}) {
            CAPTURE(count, distance, line.y);
            CHECK(rig.reaches(line * distance, tolerance));
        }
    }
}

TEST_CASE("a chain follows a moving target smoothly") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    const int count = GENERATE(2, 5, 50);
    Rig rig(even_chain(GENERATE(ball(), planar), count), kind);
    double largest = 0;
    double worst_miss = 0;
    for (int step = 0; step < 1500; ++step) {
        const double time = step * 0.002;
        const Vec3 target = Vec3{std::sin(time), std::cos(time), 0} * (0.6 + 0.3 * std::sin(3 * time));
        const Pose before = rig.pose;
        rig.solve({.position = target});
        largest = step > 0 ? std::max(largest, largest_turn(before, rig.pose)) : 0;
        worst_miss = std::max(worst_miss, glm::distance(rig.tip(), target));
    }
    // The target moves up to 0.003 in a step, and FABRIK gives most of that to the last bone.
    CHECK(largest < (kind == SolverKind::fabrik ? 0.01 * count : 0.01));
    CHECK(worst_miss <= tolerance);
}

TEST_CASE("a target out of reach is pointed at, and the pose then holds still") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    Rig rig(even_chain(GENERATE(ball(), planar), GENERATE(3, 50)), kind);
    const Vec3 line{0.8, -0.6, 0};
    const Goal goal{.position = line * GENERATE(1.001, 2.0, 1000.0)};
    rig.pose = Random().pose(rig.skeleton);
    CHECK(rig.solve(goal).status == SolveStatus::out_of_reach);
    CHECK(glm::distance(rig.tip(), line) < 1e-9);
    const Pose first = rig.pose;
    rig.solve(goal);
    CHECK(rig.pose == first);
}

TEST_CASE("a target that limits rule out gives a pose that holds still") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    Rig rig(even_chain(GENERATE(one_way, stiff), 3), kind);
    const Goal goal{.position = Vec3{0.1, -0.3, 0.2}};
    CHECK(rig.solve(goal).status == SolveStatus::blocked);
    const Pose first = rig.pose;
    rig.solve(goal);
    CHECK(rig.pose == first);
}

TEST_CASE("when one joint meets its limit, the others take up the error with no flip") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    Rig rig(chain({{hinge({0, 0, 1}, {-0.1, 0.1}), 0.25}, {planar, 0.25}, {planar, 0.25}, {planar, 0.25}}), kind);
    rig.solve({.position = Vec3{0, 0.7, 0}});
    for (int step = 0; step <= 500; ++step) {
        const Pose before = rig.pose;
        REQUIRE(rig.solve({.position = Vec3{-0.001 * step, 0.7 - 0.0005 * step, 0}}).status == SolveStatus::reached);
        REQUIRE(largest_turn(before, rig.pose) < 0.02);
    }
    CHECK(std::abs(rig.value(0)) > 0.1 - 1e-3);
}

TEST_CASE("only a search gets past a limit that blocks the short way, and an unlimited hinge still ends sane") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    const SolveMode mode = GENERATE(SolveMode::follow, SolveMode::search);
    Joint root = hinge({0, 0, 1}, {-3, 3});
    root.rest = {2.9};
    Rig rig(chain({{root, 1}, {planar, 0.1}}), kind, mode);
    CHECK(rig.reaches({std::sin(2.5), std::cos(2.5), 0}, 2 * tolerance) == (mode == SolveMode::search));
    CHECK(std::abs(rig.value(1)) <= half_turn);
}

TEST_CASE("a chain meets a position and an orientation together") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    Rig rig(even_chain(GENERATE(ball(), planar, stiff), GENERATE(3, 7, 30)), kind, SolveMode::search);
    Random random;
    for (int trial = 0; trial < 20; ++trial) {
        const Transform wanted = in_world(rig.skeleton, random.pose(rig.skeleton)).back();
        rig.pose = rest_pose(rig.skeleton);
        rig.solve({.position = wanted.position, .orientation = wanted.orientation});
        CHECK(glm::distance(rig.tip(), wanted.position) <= tolerance);
        CHECK(angle_between(rig.world(rig.skeleton.size() - 1).orientation, wanted.orientation) <= tolerance);
    }
}

TEST_CASE("two effectors reach their targets together, each bending to its own pole") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    Rig rig(fork(), kind);
    const std::array goals{Goal{.effector = 3, .position = Vec3{-1, 1.5, 0}, .pole = Vec3{0, 0, 1}},
                           Goal{.effector = 6, .position = Vec3{1.5, 0.5, 0}, .pole = Vec3{0, 0, -1}}};
    CHECK(rig.solve_all(goals).status == SolveStatus::reached);
    CHECK(glm::distance(rig.world(3).position, {-1, 1.5, 0}) < 3 * tolerance);
    CHECK(glm::distance(rig.world(6).position, {1.5, 0.5, 0}) < 3 * tolerance);
    CHECK(rig.world(2).position.z > 0.3);
    CHECK(rig.world(5).position.z < -0.3);
}

TEST_CASE("goals in conflict settle at their weighted mean") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    Rig rig(even_chain(ball(), 4), kind);
    const std::array goals{Goal{.effector = 4, .position = Vec3{0.4, 0.5, 0}, .weight = 3},
                           Goal{.effector = 4, .position = Vec3{0, 0.5, 0}},
                           Goal{.effector = 2, .position = Vec3{9, 9, 9}, .weight = 0}};
    const Solution solution = rig.solve_all(goals);
    CHECK(solution.status == SolveStatus::blocked);
    CHECK(glm::distance(rig.tip(), {0.3, 0.5, 0}) < 1e-6);
    CHECK_THAT(solution.position_error, WithinAbs(0.3, 1e-6));
}

TEST_CASE("the answer does not depend on the unit of length or on earlier solves") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    const double unit = GENERATE(1.0, 1e-3, 1e3);
    const Vec3 target{0.3, 0.4, -0.2};
    Rig metres(even_chain(stiff, 8), kind, SolveMode::search);
    Rig other(even_chain(stiff, 8, unit), kind, SolveMode::search);
    CHECK(!other.reaches({0, -unit, 0}, tolerance * unit));
    CHECK(other.reaches(target * unit, tolerance * unit));
    CHECK(metres.reaches(target, tolerance));
    CHECK(largest_turn(metres.pose, other.pose) < 1e-9);
}

TEST_CASE("a chain of 10,000 joints reaches its target") {
    const SolverKind kind = iterative_solver();
    CAPTURE(name_of(kind));
    CHECK(Rig(even_chain(ball(), 10'000), kind).reaches({0.3, 0.4, -0.2}, tolerance));
}

} // namespace marionette
