#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
namespace {

Joint mimicking(Joint joint, const Mimic& mimic) {
    joint.mimic = mimic;
    return joint;
}

/// The last joint bends two thirds as far as the middle one.
Skeleton finger() {
    const Joint knuckle = hinge({0, 0, 1}, {0, 1.5});
    return chain({{hinge({0, 1, 0}, {-1, 1}), 0},
                  {knuckle, 0.4},
                  {knuckle, 0.3},
                  {mimicking(hinge({0, 0, 1}), {2, 2.0 / 3, 0.1}), 0.3}});
}

} // namespace

TEST_CASE("a finger whose last joint mimics the one before reaches all that it can") {
    Rig rig(finger(), GENERATE(SolverKind::automatic, SolverKind::ccd, SolverKind::fabrik), SolveMode::search);
    Random random;
    for (int trial = 0; trial < 100; ++trial) {
        Pose source = random.pose(rig.skeleton);
        follow_mimics(rig.skeleton, source);
        CAPTURE(name_of(rig.problem.solver), trial);
        CHECK(rig.reaches(in_world(rig.skeleton, source).back().position, 1e-5));
        CHECK_THAT(rig.value(3), WithinAbs(rig.value(2) * 2 / 3 + 0.1, 1e-12));
    }
}

TEST_CASE("a mimic moves its source on another branch, within the source's limits, unless either is locked") {
    Skeleton skeleton;
    skeleton.add({});
    skeleton.add({.parent = 0, .kind = JointKind::slider, .limits = {Range{0, 0.5}}});
    skeleton.add(mimicking({.parent = 0, .kind = JointKind::hinge, .axis = {0, 0, 1}}, {1, -2, 0}));
    skeleton.add({.parent = 2, .origin = {.position = {3, 0, 0}}});
    Rig rig(skeleton, GENERATE(SolverKind::analytic, SolverKind::ccd, SolverKind::fabrik, SolverKind::jacobian));
    const auto at_angle = [](double angle) {
        return Goal{.position = 3.0 * Vec3{std::cos(angle), std::sin(angle), 0}};
    };
    CHECK(rig.solve(at_angle(-0.6)).status == SolveStatus::reached);
    CHECK_THAT(rig.value(1), WithinAbs(0.3, 1e-5));
    CHECK(rig.solve(at_angle(-1.5)).status == SolveStatus::blocked);
    CHECK_THAT(rig.value(2), WithinAbs(-1, 1e-9));

    const std::array locked{GENERATE(1, 2)};
    rig.problem.locked = locked;
    const Pose before = rig.pose;
    rig.solve(at_angle(-0.2));
    CHECK(rig.pose == before);
}

TEST_CASE("the analytic solver refuses an elbow that mimics the shoulder, and auto takes it") {
    Rig rig(arm(hinge({0, 0, 1}, {-2, 2}), mimicking(hinge({0, 0, 1}), {0, -1, 0})), SolverKind::analytic);
    const Vec3 target{-0.3 * std::sin(1), 0.3 * std::cos(1) + 0.25, 0};
    CHECK_THAT(std::string(rig.solve({.position = target}).refusal), mentions("analytic"));
    rig.problem.solver = SolverKind::automatic;
    CHECK(rig.reaches(target, 1e-5));
}

} // namespace marionette
