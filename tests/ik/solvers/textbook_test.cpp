#include "tests/ik/allocation_count.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
namespace {

constexpr Vec3 z_axis{0, 0, 1};

Rig one_iteration(const Skeleton& skeleton, SolverKind kind) {
    Rig rig(skeleton, kind, SolveMode::search);
    rig.problem.max_iterations = 1;
    return rig;
}

/// Balls, hinges, and balls whose other axes are locked, as a course's file has them. In the XY plane they agree.
Joint planar_joint() {
    return GENERATE(ball(), hinge(z_axis), ball({locked_axis, locked_axis, {-3, 3}}));
}

void check_points(const Rig& rig, const std::vector<Vec3>& points) {
    for (int joint = 0; joint < std::ssize(points); ++joint) {
        CAPTURE(joint);
        CHECK_THAT(glm::distance(rig.world(joint).position, points[joint]), WithinAbs(0, 1e-12));
    }
}

} // namespace

TEST_CASE("an iteration of textbook CCD equals a calculation by hand") {
    // Two bones of 1 stand along Y, and the target is at (2, 1).
    // The elbow, at (0, 1), sees the tip at 90 degrees and the target at 0, so it turns -90: the tip is at (1, 1).
    // The root sees that at 45 degrees and the target at atan(1/2), so it turns by -atan(1/3).
    Rig rig = one_iteration(even_chain(planar_joint(), 2, 2), SolverKind::ccd_textbook);
    const double error = rig.solve({.position = Vec3{2, 1, 0}}).position_error;
    const double root_10 = std::sqrt(10.0);
    check_points(rig, {{0, 0, 0}, {1 / root_10, 3 / root_10, 0}, {4 / root_10, 2 / root_10, 0}});
    CHECK_THAT(error, WithinAbs(std::sqrt(5.0) - std::sqrt(2.0), 1e-12));
}

TEST_CASE("textbook CCD clamps a joint before the next one turns") {
    // The elbow wants -90 degrees and gets -60, so the root sees the tip at 60 degrees, and the target at 45.
    Rig rig = one_iteration(chain({{hinge(z_axis), 1}, {hinge(z_axis, {glm::radians(-60.0), 0}), 1}}),
                            SolverKind::ccd_textbook);
    rig.solve({.position = Vec3{1, 1, 0}});
    CHECK_THAT(glm::degrees(rig.value(1)), WithinAbs(-60, 1e-10));
    CHECK_THAT(glm::degrees(rig.value(0)), WithinAbs(-15, 1e-10));
}

TEST_CASE("textbook CCD turns a hinge by the angle seen along its axis, and slides by the miss along a slider") {
    // The hinge points the tip along +X, to (1, 1, 0). The slider, along X, makes up the 2 that are left of X.
    Rig rig = one_iteration(chain({{{.kind = JointKind::slider}, 1}, {hinge(z_axis), 1}}), SolverKind::ccd_textbook);
    CHECK_THAT(rig.solve({.position = Vec3{3, 1, 5}}).position_error, WithinAbs(5, 1e-12));
    check_points(rig, {{2, 0, 0}, {2, 1, 0}, {3, 1, 0}});
}

TEST_CASE("an iteration of textbook FABRIK equals a calculation by hand") {
    // Two bones of 5 stand along Y, and the target is at (8, 5).
    // Inward: the tip goes to (8, 5), and the elbow to 5 from it on the line to (0, 5), which is (3, 5).
    // Outward: the elbow goes to 5 from the root toward (3, 5), and the tip to 5 from there toward the target.
    Rig rig = one_iteration(even_chain(planar_joint(), 2, 10), SolverKind::fabrik_textbook);
    const Solution solution = rig.solve({.position = Vec3{8, 5, 0}});
    CHECK(solution.iterations == 1);
    CHECK(solution.status == SolveStatus::out_of_iterations);
    const Vec3 elbow = Vec3{3, 5, 0} * (5 / std::sqrt(34.0));
    check_points(rig, {{0, 0, 0}, elbow, elbow + 5.0 * glm::normalize(Vec3{8, 5, 0} - elbow)});
}

TEST_CASE("textbook FABRIK points every bone at a target that is out of reach") {
    Rig rig = one_iteration(even_chain(planar_joint(), 3, 3), SolverKind::fabrik_textbook);
    CHECK(rig.solve({.position = Vec3{4, -3, 0}}).status == SolveStatus::out_of_reach);
    check_points(rig, {{0, 0, 0}, {0.8, -0.6, 0}, {1.6, -1.2, 0}, {2.4, -1.8, 0}});
}

TEST_CASE("in three dimensions, textbook iterations equal the same done on bare points") {
    const SolverKind kind = GENERATE(SolverKind::ccd_textbook, SolverKind::fabrik_textbook);
    Random random;
    for (int joints = 1; joints <= 12; ++joints) {
        Rig rig(even_chain(ball(), joints, joints), kind);
        rig.pose = random.pose(rig.skeleton);
        rig.problem.max_iterations = 3;
        rig.problem.tolerance = 1e-14;
        const Vec3 target = random.direction() * (0.8 * joints);
        std::vector<Vec3> points;
        std::ranges::transform(in_world(rig.skeleton, rig.pose), std::back_inserter(points), &Transform::position);
        for (int iteration = 0; iteration < 3 && kind == SolverKind::ccd_textbook; ++iteration) {
            for (int joint = joints - 1; joint >= 0; --joint) {
                const Vec3 from = points.back() - points[joint];
                const Vec3 to = target - points[joint];
                const Vec3 normal = glm::cross(from, to);
                const Quat turn = glm::angleAxis(std::atan2(glm::length(normal), glm::dot(from, to)),
                                                 normal == Vec3{0} ? z_axis : glm::normalize(normal));
                for (int below = joint + 1; below <= joints; ++below) {
                    points[below] = points[joint] + turn * (points[below] - points[joint]);
                }
            }
        }
        for (int iteration = 0; iteration < 3 && kind == SolverKind::fabrik_textbook; ++iteration) {
            points.back() = target;
            for (int joint = joints - 1; joint > 0; --joint) {
                points[joint] = points[joint + 1] + glm::normalize(points[joint] - points[joint + 1]);
            }
            for (int joint = 1; joint <= joints; ++joint) {
                points[joint] = points[joint - 1] + glm::normalize(points[joint] - points[joint - 1]);
            }
        }
        rig.solve({.position = target});
        check_points(rig, points);
    }
}

TEST_CASE("on random trees, textbook solvers keep limits, stay finite and allocate nothing") {
    const SolverKind kind = GENERATE(SolverKind::ccd_textbook, SolverKind::fabrik_textbook);
    Random random;
    int solved = 0;
    for (int trial = 0; trial < 200; ++trial) {
        Rig rig(random.tree(3 + trial % 6), kind);
        rig.problem.max_iterations = 50;
        const Vec3 target = in_world(rig.skeleton, random.pose(rig.skeleton)).back().position;
        const double before = glm::distance(rig.tip(), target);
        const std::size_t allocations = allocation_count();
        const Solution solution = rig.solve({.position = target});
        CHECK(allocation_count() == allocations);
        CHECK(within_limits(rig.skeleton, rig.pose));
        CHECK_THAT(solution.position_error, WithinAbs(glm::distance(rig.tip(), target), 1e-14));
        solved += solution.position_error < before / 2 ? 1 : 0;
    }
    CHECK(solved > 20);
}

TEST_CASE("a textbook solver stops when it stands still, as with a target on a straight chain's own line") {
    Rig rig(even_chain(ball(), 2, 2), GENERATE(SolverKind::ccd_textbook, SolverKind::fabrik_textbook));
    const Solution solution = rig.solve({.position = Vec3{0, 1.5, 0}});
    CHECK(solution.status == SolveStatus::blocked);
    CHECK(solution.iterations == 1);
    CHECK_THAT(solution.position_error, WithinAbs(0.5, 1e-12));
}

TEST_CASE("a textbook solver refuses more than one position, and changes nothing") {
    Rig rig(arm(), GENERATE(SolverKind::ccd_textbook, SolverKind::fabrik_textbook));
    const Goal plain{.effector = 2, .position = Vec3{0.1}};
    const std::vector<Goal> goals =
        GENERATE_COPY(std::vector{plain, Goal{.effector = 1, .position = Vec3{0.1}}},
                      std::vector{Goal{.effector = 2, .position = Vec3{0.1}, .orientation = Quat{1, 0, 0, 0}}},
                      std::vector{Goal{.effector = 2, .position = Vec3{0.1}, .pole = z_axis}});
    CHECK(rig.solve_all(goals).status == SolveStatus::unsupported);
    CHECK(rig.pose == rest_pose(rig.skeleton));
}

TEST_CASE("no solver spends more than its budget") {
    const SolverKind kind = GENERATE(SolverKind::automatic, SolverKind::ccd, SolverKind::fabrik, SolverKind::jacobian,
                                     SolverKind::ccd_textbook, SolverKind::fabrik_textbook);
    Random random;
    for (int trial = 0; trial < 600; ++trial) {
        std::vector<std::pair<Joint, double>> bones;
        bones.reserve(2 + trial % 6);
        for (int joint = 0; joint < 2 + trial % 6; ++joint) {
            bones.emplace_back(trial % 5 == 0 ? ball() : hinge(random.direction(), {-2, 2}), 0.3);
        }
        Rig rig(chain(bones), kind, trial % 7 < 2 ? SolveMode::follow : SolveMode::search);
        const int budget = 1 + trial % 41;
        rig.problem.max_iterations = budget;
        const Goal goal{.position = random.direction() * random.between(0, 1.5),
                        .orientation = trial % 4 == 0 ? std::optional(random.rotation()) : std::nullopt,
                        .pole = trial % 11 == 0 ? std::optional(random.direction()) : std::nullopt};
        CAPTURE(name_of(kind), trial);
        CHECK(rig.solve(goal).iterations <= budget);
    }
}

} // namespace marionette
