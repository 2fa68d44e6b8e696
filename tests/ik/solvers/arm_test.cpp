// Requirements that every solver must meet on a two-bone arm.
#include "ik/skeleton/rotation.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace ik;
namespace {

constexpr double degree = half_turn / 180;
constexpr double tolerance_m = 1e-5;
const Joint elbow_hinge = hinge({1, 0, 0}, {0, 2.8});
const Joint knee_ball = ball({Range{-2.4, 0}, locked_axis, locked_axis});

SolverKind any_solver() {
    const SolverKind kind = GENERATE(SolverKind::analytic, SolverKind::ccd, SolverKind::fabrik, SolverKind::jacobian);
    UNSCOPED_INFO(name_of(kind));
    return kind;
}

} // namespace

TEST_CASE("a hand that circles the shoulder turns no bone suddenly, and its roll does not drift") {
    const SolverKind kind = any_solver();
    const int plane = GENERATE(0, 1, 2);
    Rig rig(arm(ball(), GENERATE(ball(), elbow_hinge)), kind);
    double largest = 0;
    Pose after_two_laps;
    for (int step = 0; step <= 3600; ++step) {
        Vec3 target{0};
        target[plane] = 0.4 * std::cos(step * degree);
        target[(plane + 1) % 3] = 0.4 * std::sin(step * degree);
        const Pose before = in_world(rig.skeleton, rig.pose);
        rig.solve({.position = target});
        largest = step > 0 ? std::max(largest, largest_turn(before, in_world(rig.skeleton, rig.pose))) : 0;
        after_two_laps = step == 720 ? rig.pose : after_two_laps;
    }
    CHECK(glm::length(rig.tip()) > 0.4 - tolerance_m);
    CHECK(largest < 2 * degree);
    CHECK(largest_turn(after_two_laps, rig.pose) < 0.1 * degree);
}

TEST_CASE("a target held for 100,000 frames leaves the pose as it was, within reach or not") {
    Rig rig(arm(ball(), elbow_hinge), any_solver());
    const Goal goal{.position = Vec3{0.2, -0.1, -0.3} * GENERATE(1.0, 3.0), .pole = Vec3{0, -1, 0}};
    rig.solve(goal);
    const Pose first = rig.pose;
    for (int frame = 0; frame < 100'000; ++frame) {
        rig.solve(goal);
    }
    CHECK(rig.pose == first);
}

TEST_CASE("under a turned parent, the base stays put and only rotations change") {
    Skeleton skeleton;
    skeleton.add({.kind = JointKind::ball, .rest = {0, 0, half_turn / 2}});
    skeleton.add({.parent = 0, .kind = JointKind::ball, .origin = {.position = {1, 0, 0}}});
    skeleton.add({.parent = 1, .kind = JointKind::ball, .origin = {.position = {0.3, 0, 0}}});
    skeleton.add({.parent = 2, .origin = {.position = {0.25, 0, 0}}});
    Rig rig(skeleton, any_solver());
    rig.problem.base = 1;
    CHECK(rig.reaches({0.2, 1.1, 0.3}, tolerance_m));
    CHECK(rig.pose[0] == rest_pose(skeleton)[0]);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        CHECK(rig.pose[joint].position == skeleton[joint].origin.position);
    }
}

TEST_CASE("as the pole swings through a full turn, the elbow follows it and its hinge stays normal to the arm") {
    Rig rig(arm(ball(), GENERATE(ball(), elbow_hinge)), any_solver());
    const Vec3 target{0, 0, -0.4};
    Vec3 axis_in_upper_arm{0};
    for (int step = 0; step <= 72; ++step) {
        const Vec3 pole{std::cos(step * 5 * degree), std::sin(step * 5 * degree), 0};
        rig.solve({.position = target, .pole = pole});
        const Vec3 normal = glm::cross(pole, Vec3{0, 0, -1});
        const Quat upper_arm = rig.world(0).orientation;
        axis_in_upper_arm = step == 0 ? glm::conjugate(upper_arm) * normal : axis_in_upper_arm;
        CHECK(glm::distance(rig.tip(), target) < tolerance_m);
        CHECK(glm::distance(glm::normalize(across(rig.world(1).position, {0, 0, 1})), pole) < 1e-3);
        CHECK(glm::distance(upper_arm * axis_in_upper_arm, normal) < 1e-3);
    }
}

TEST_CASE("an arm that goes out of reach and back never rolls or jumps") {
    Rig rig(arm(ball(), GENERATE(ball(), elbow_hinge)), any_solver());
    double largest = 0;
    double worst_miss = 0;
    for (int step = 0; step < 2000; ++step) {
        const double time = step * 0.004;
        const double distance = 0.53 + 0.1 * std::sin(3 * time);
        const Vec3 line = glm::normalize(Vec3{std::sin(time), 0.3 * std::sin(2 * time), -1});
        const Pose before = rig.pose;
        rig.solve({.position = line * distance, .pole = Vec3{0.3, -1, 0}});
        largest = step > 0 ? std::max(largest, largest_turn(before, rig.pose)) : 0;
        worst_miss = std::max(worst_miss, glm::distance(rig.tip(), line * std::min(distance, 0.55)));
    }
    CHECK(largest < 10 * degree); // The last millimetre of reach alone takes 7 degrees of the elbow.
    CHECK(worst_miss < tolerance_m);
}

TEST_CASE("an arm comes as near as it can to awkward targets, also with bones of no length") {
    const SolverKind kind = any_solver();
    const double upper = GENERATE(0.0, 0.25, 0.3);
    const double lower = GENERATE(0.0, 0.25);
    const double height = GENERATE(0.0, 0.2, -0.2, -0.55, 1000.0, -1e30);
    CAPTURE(name_of(kind), upper, lower, height);
    Rig rig(chain({{ball(), upper}, {GENERATE(ball(), hinge({0, 0, 1})), lower}}), kind);
    const Solution solution = rig.solve({.position = Vec3{0, height, 0}, .pole = Vec3{0, 1, 0}});
    const double span = std::clamp(std::abs(height), std::abs(upper - lower), upper + lower);
    CHECK_THAT(glm::length(rig.tip()), WithinAbs(span, tolerance_m));
    CHECK_THAT(solution.position_error, WithinAbs(std::abs(std::abs(height) - span), tolerance_m));
    CHECK(solution.status == (span == std::abs(height) ? SolveStatus::reached : SolveStatus::out_of_reach));
}

TEST_CASE("limited arms reach all that they can") {
    const Joint cone{.kind = JointKind::ball, .axis = {0, 1, 0}, .cone = Cone{1, {-0.4, 0.4}}};
    const Joint far_round = ball({Range{2, 4}, Range{1, 2.5}, Range{-5, -3}});
    const Joint shoulder = GENERATE_COPY(ball(), cone, far_round, hinge({1, 0, 0}, {-1, 2}), hinge({0, 1, 0}));
    // Through values(), since Catch2 2 keeps mere references to a list that starts with a variable.
    const Joint elbow = GENERATE_COPY(values({knee_ball, elbow_hinge, far_round, hinge({1, 1, 0}, {-2, 1})}));
    const Skeleton skeleton = arm(shoulder, elbow);
    Rig rig(skeleton, any_solver(), SolveMode::search);
    Random random;
    int reached = 0;
    for (int trial = 0; trial < 200; ++trial) {
        reached += rig.reaches(in_world(skeleton, random.pose(skeleton)).back().position, 0.55e-3) ? 1 : 0;
    }
    CHECK(reached == 200);
}

TEST_CASE("a hinge goes toward its target as far as its limits let it") {
    const SolverKind kind = any_solver();
    const auto at_angle = [](double angle) { return Goal{.position = Vec3{-std::sin(angle), std::cos(angle), 0}}; };
    SECTION("either way from zero") {
        Rig rig(even_chain(hinge({0, 0, 1}, {-90 * degree, 90 * degree}), 1), kind);
        CHECK(rig.solve(at_angle(-45 * degree)).status == SolveStatus::reached);
        CHECK_THAT(rig.value(0), WithinAbs(-45 * degree, 1e-5));
    }
    SECTION("and a miss is called a miss") {
        Rig rig(even_chain(hinge({0, 0, 1}, {0, 1}), 1), kind, SolveMode::search);
        const Solution solution = rig.solve(at_angle(-60 * degree));
        CHECK(solution.status == SolveStatus::blocked);
        CHECK_THAT(solution.position_error, WithinAbs(1, 1e-12));
    }
    SECTION("from a start outside them") {
        Rig rig(even_chain(hinge({0, 0, 1}, {0.5, 2}), 1), kind);
        const double angle = GENERATE(0.0, 1.0);
        rig.pose[0] = {};
        rig.solve(at_angle(angle));
        CHECK(angle_between(rig.pose[0].orientation, glm::angleAxis(std::max(angle, 0.5), Vec3{0, 0, 1})) < 1e-5);
    }
}

TEST_CASE("two parallel hinges bend to the pole's side in closed form") {
    Rig rig(chain({{hinge({0, 0, 1}), 3}, {hinge({0, 0, 1}), 4}}), SolverKind::analytic);
    const double side = GENERATE(1.0, -1.0);
    CHECK(rig.solve({.position = Vec3{5, 0, 0}, .pole = Vec3{0, side, 0}}).iterations == 1);
    CHECK(glm::distance(rig.world(1).position, {1.8, 2.4 * side, 0}) < 1e-12);
}

TEST_CASE("a wrist turns to an orientation half a turn away, or given to three digits") {
    Rig rig(chain({{ball(), 0.3}, {elbow_hinge, 0.25}, {ball(), 0.08}}), any_solver());
    const Quat wanted = GENERATE(glm::angleAxis(179.99 * degree, Vec3{0, 1, 0}), Quat{0, 0, 1, 0}, Quat{0, 1, 0, 0},
                                 Quat{0.707, 0.707, 0, 0});
    CHECK(rig.solve({.position = Vec3{0, 0.4, 0}, .orientation = wanted}).status == SolveStatus::reached);
    CHECK(glm::distance(rig.tip(), {0, 0.4, 0}) < tolerance_m);
    CHECK(angle_between(rig.world(3).orientation, glm::normalize(wanted)) < 1e-5);
}

TEST_CASE("the analytic solver refuses a longer chain by name, and takes its first two bones") {
    Rig rig(even_chain(ball(), 5), SolverKind::analytic);
    const Solution refused = rig.solve({.position = Vec3{0.3, 0, 0}});
    CHECK(refused.status == SolveStatus::unsupported);
    CHECK_THAT(std::string(refused.refusal), mentions("analytic"));
    CHECK(rig.pose == rest_pose(rig.skeleton));

    CHECK(rig.solve({.effector = 2, .position = Vec3{0.3, 0, 0}}).iterations == 1);
    CHECK(glm::distance(rig.world(2).position, {0.3, 0, 0}) < 1e-12);
    CHECK(rig.pose[2] == rest_pose(rig.skeleton)[2]);
}

} // namespace marionette
