#include "ik/solvers/jacobian_matrix.hpp"
#include "ik/solvers/linkage_builder.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace ik;
namespace {

/// Hinges on any axes, some of them endless, and sliders.
Skeleton random_robot(Random& random, int count, double unit = 1) {
    Skeleton skeleton;
    for (int index = 0; index <= count; ++index) {
        Joint joint{.parent = index - 1,
                    .origin = {random.direction() * 0.2 * unit, random.rotation()},
                    .axis = random.direction()};
        if (const double choice = random.between(0, 1); index < count) {
            joint.kind = choice < 0.2 ? JointKind::slider : JointKind::hinge;
            const Range turning = choice < 0.8 ? Range{random.between(-3, -1), random.between(0, 4)} : Range{};
            joint.limits[0] = choice < 0.2 ? Range{-0.1 * unit, 0.3 * unit} : turning;
        }
        skeleton.add(joint);
    }
    return skeleton;
}

/// Shoulder, elbow and wrist, bent at rest.
Skeleton seven_joint_arm() {
    const Joint roll = hinge({0, 1, 0}, {-2.9, 2.9});
    Joint pitch = hinge({0, 0, 1}, {-2.1, 2.1});
    pitch.rest = {0.9};
    return chain({{roll, 0.3}, {pitch, 0.2}, {roll, 0.2}, {pitch, 0.2}, {roll, 0.2}, {pitch, 0.05}, {roll, 0.05}});
}

Goal goal_at(const Transform& frame) {
    return {.position = frame.position, .orientation = frame.orientation};
}

Goal random_goal(Random& random, const Skeleton& skeleton) {
    return goal_at(in_world(skeleton, random.pose(skeleton)).back());
}

} // namespace

TEST_CASE("the Jacobian agrees with finite differences of forward kinematics on random trees") {
    constexpr double nudge = 1e-7;
    Random random;
    int compared = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const Skeleton skeleton = random.tree(8);
        const Pose pose = random.pose(skeleton);
        const std::vector<Transform> before = in_world(skeleton, pose);
        const int effector = 4 + trial % 4;
        const Goal goal{.effector = effector, .position = Vec3{0}, .orientation = random.rotation()};
        Linkage linkage(skeleton);
        LinkageBuilder(skeleton).build({.goals = {&goal, 1}}, pose, linkage);
        JacobianMatrix matrix(linkage);
        matrix.lay_out();
        matrix.evaluate();
        for (JacobianMatrix::Column& column : matrix.columns()) {
            column.step = column.step_range.contains(nudge) ? nudge : -nudge;
            matrix.take_steps();
            Pose nudged = pose;
            linkage.store(nudged);
            const Transform after = in_world(skeleton, nudged)[effector];
            const Vec3 shift = (after.position - before[effector].position) / linkage.unit;
            const Vec3 turn = chord_of(after.orientation * glm::conjugate(before[effector].orientation));
            CAPTURE(trial, column.link);
            CHECK(glm::distance(shift / column.step, matrix.entries(column)[0]) < 1e-5);
            CHECK(glm::distance(turn * orientation_scale / column.step, matrix.entries(column)[1]) < 1e-5);
            column.step = 0;
            linkage.restore(linkage.start);
            ++compared;
        }
    }
    CHECK(compared > 400);
}

TEST_CASE("random robots reach full poses within limits, report their true error, and allocate nothing") {
    const InstructionSet set = GENERATE(InstructionSet::fastest, InstructionSet::portable);
    Random random;
    for (int count = 4; count <= 18; ++count) {
        Rig rig(random_robot(random, count), SolverKind::automatic, SolveMode::search);
        rig.solver = Solver(rig.skeleton, set);
        rig.problem.tolerance = 1e-5;
        for (int trial = 0; trial < 100; ++trial) {
            const Transform wanted = in_world(rig.skeleton, random.pose(rig.skeleton)).back();
            const std::size_t allocations = allocation_count();
            const Solution solution = rig.solve(goal_at(wanted));
            const std::size_t allocated = allocation_count() - allocations;
            const Transform tip = rig.world(count);
            CAPTURE(count, trial);
            REQUIRE(solution.status == SolveStatus::reached);
            REQUIRE(allocated == 0);
            REQUIRE(within_limits(rig.skeleton, rig.pose));
            REQUIRE(std::max(solution.position_error, solution.angle_error) <= 1e-5);
            REQUIRE_THAT(solution.position_error, WithinAbs(glm::distance(tip.position, wanted.position), 1e-13));
            REQUIRE_THAT(solution.angle_error, WithinAbs(angle_between(tip.orientation, wanted.orientation), 1e-13));
        }
    }
}

TEST_CASE("a robot's answer does not depend on earlier solves or on the unit of length") {
    Random random;
    Random same;
    const Skeleton skeleton = random_robot(random, 9);
    Rig millimetres(random_robot(same, 9, 1024), SolverKind::jacobian, SolveMode::search);
    Rig used(skeleton, SolverKind::jacobian, SolveMode::search);
    for (int trial = 0; trial < 60; ++trial) {
        const std::array locked{trial / 4 % 3};
        Rig fresh(skeleton, SolverKind::jacobian, SolveMode::search);
        fresh.pose = used.pose;
        fresh.pose[0].position.x += trial % 7 == 6 ? 0.01 : 0;
        used.pose = millimetres.pose = fresh.pose;
        for (Transform& local : millimetres.pose) {
            local.position *= 1024;
        }
        fresh.problem.locked = used.problem.locked = millimetres.problem.locked = locked;
        const Transform wanted = in_world(skeleton, random.pose(skeleton)).back();
        fresh.solve(goal_at(wanted));
        used.solve(goal_at(wanted));
        millimetres.solve(goal_at({wanted.position * 1024.0, wanted.orientation}));
        CAPTURE(trial);
        CHECK(used.pose == fresh.pose);
        CHECK(largest_turn(millimetres.pose, fresh.pose) < 1e-9);
    }
}

TEST_CASE("after a good solve, a pose beyond the limits is still clamped and a broken one refused") {
    Rig rig(seven_joint_arm(), SolverKind::automatic, SolveMode::search);
    Random random;
    const Goal goal = random_goal(random, rig.skeleton);
    rig.solve(goal);
    rig.pose[1].orientation = GENERATE(glm::angleAxis(3.0, Vec3{0, 0, 1}), glm::angleAxis(1.0, Vec3{1, 0, 0}));
    CHECK(rig.solve(goal).status == SolveStatus::reached);
    CHECK(within_limits(rig.skeleton, rig.pose));
    rig.pose[2].orientation.y = std::nan("");
    CHECK(rig.solve(goal).status == SolveStatus::invalid_input);
}

TEST_CASE("seven joints follow a 20 cm line in 1 mm steps with no joint moving 0.1 rad") {
    Rig rig(seven_joint_arm(), GENERATE(SolverKind::automatic, SolverKind::ccd, SolverKind::fabrik));
    Transform target = rig.world(7);
    const Vec3 step = GENERATE(Vec3{0.001, 0, 0}, Vec3{0, -0.001, 0}, Vec3{0, 0, 0.001});
    for (int count = 0; count < 200; ++count) {
        const Pose before = rig.pose;
        target.position += step;
        REQUIRE(rig.solve(goal_at(target)).status == SolveStatus::reached);
        REQUIRE(largest_turn(before, rig.pose) < 0.1);
    }
}

TEST_CASE("seven joints follow a pose out of reach and back with no jump, and hold still out there") {
    Rig rig(seven_joint_arm(), SolverKind::automatic);
    Transform target = rig.world(7);
    for (int count = 0; count < 1200; ++count) {
        const Pose before = rig.pose;
        target.position += Vec3{-0.001, 0, 0.0003} * (count < 600 ? 1.0 : -1.0);
        const SolveStatus status = rig.solve(goal_at(target)).status;
        CAPTURE(count);
        REQUIRE(largest_turn(before, rig.pose) < 0.2); // An elbow's last millimetre of reach takes 0.14.
        if (count % 50 == 49) {
            const Pose held = rig.pose;
            rig.solve(goal_at(target));
            REQUIRE(rig.pose == held);
        }
        if (count % 600 == 599) {
            REQUIRE(status == (count < 600 ? SolveStatus::out_of_reach : SolveStatus::reached));
        }
    }
}

TEST_CASE("a hinge with a range of two turns follows away from either end, and stops there on its way back") {
    const double way = GENERATE(1.0, -1.0);
    const Joint slider{.kind = JointKind::slider, .axis = {0, 1, 0}, .limits = {Range{-1, 1}}};
    Rig rig(chain({{hinge({0, 1, 0}, {-full_turn, full_turn}), 0.2}, {slider, 0.2}, {slider, 0.2}, {slider, 0.2}}),
            SolverKind::automatic);
    rig.pose[0] = local_transform(rig.skeleton[0], {way * full_turn});
    for (const double beyond : {-0.05, 0.05, 0.1, -0.05}) {
        rig.solve({.position = Vec3{0, 0.8, 0}, .orientation = glm::angleAxis(way * beyond, Vec3{0, 1, 0})});
        CHECK_THAT(rig.value(0), WithinAbs(way * (full_turn + std::min(beyond, 0.0)), 1e-5));
    }
}

TEST_CASE("a robot turns its tip half a turn") {
    Rig rig(seven_joint_arm(), SolverKind::automatic, SolveMode::search);
    const Quat turn = glm::angleAxis(GENERATE(179.99, 180.0) * half_turn / 180, Vec3{0, 1, 0});
    const Quat wanted = rig.world(7).orientation * turn;
    rig.solve({.position = GENERATE(true, false) ? std::optional{rig.tip()} : std::nullopt, .orientation = wanted});
    CHECK(angle_between(rig.world(7).orientation, wanted) <= 1e-5);
}

TEST_CASE("null-space motion goes to the preferred pose: at once in a search, and gently when following") {
    const SolveMode mode = GENERATE(SolveMode::search, SolveMode::follow);
    Rig rig(GENERATE(seven_joint_arm(), even_chain(ball(), 4)), SolverKind::automatic, mode);
    Pose preferred = rig.pose;
    for (int joint = 0; joint < 3; ++joint) {
        preferred[joint] = local_transform(rig.skeleton[joint], {0.8, 0.3, -0.4});
    }
    // The preferred pose meets this goal, so it is the answer.
    const Goal goal = goal_at(in_world(rig.skeleton, preferred).back());
    REQUIRE(rig.solve(goal).status == SolveStatus::reached);
    REQUIRE(largest_turn(rig.pose, preferred) > 0.05);
    rig.problem.preferred = preferred;
    for (int frame = 0; frame < (mode == SolveMode::search ? 1 : 100); ++frame) {
        const Pose before = rig.pose;
        REQUIRE(rig.solve(goal).status == SolveStatus::reached);
        REQUIRE((mode == SolveMode::search || largest_turn(before, rig.pose) < 0.04));
    }
    CHECK(largest_turn(rig.pose, preferred) < 1e-3);
    const Pose settled = rig.pose;
    rig.solve(goal);
    CHECK(rig.pose == settled);
}

TEST_CASE("the other solvers refuse a preferred pose by name") {
    Rig rig(arm(), GENERATE(SolverKind::analytic, SolverKind::ccd, SolverKind::fabrik));
    const Pose preferred = rig.pose;
    rig.problem.preferred = preferred;
    const Solution solution = rig.solve({.position = Vec3{0.3, 0, 0}});
    CHECK(solution.status == SolveStatus::unsupported);
    CHECK_THAT(std::string(solution.refusal), mentions(std::string(name_of(rig.problem.solver))));
    CHECK(rig.pose == preferred);
}

TEST_CASE("a missed position and orientation are balanced at the least weighted error") {
    // One bone of length 1 at angle a has the error 2 - 2 cos(a) + lever^2 (2 - 2 cos(a - turn)).
    constexpr double turn = 2;
    constexpr double weight = orientation_scale * orientation_scale;
    Rig rig(even_chain(hinge({0, 0, 1}), 1), SolverKind::jacobian);
    rig.pose[0].orientation = glm::angleAxis(GENERATE(-0.5, 0.5), Vec3{0, 0, 1});
    rig.solve({.position = Vec3{0, 1, 0}, .orientation = glm::angleAxis(turn, Vec3{0, 0, 1})});
    CHECK_THAT(rig.value(0), WithinAbs(std::atan2(weight * std::sin(turn), 1 + weight * std::cos(turn)), 1e-4));
}

TEST_CASE("no joint of a stretched arm spins when a distant target jitters") {
    Rig rig(seven_joint_arm(), GENERATE(SolverKind::automatic, SolverKind::ccd, SolverKind::fabrik));
    Random random;
    double largest = 0;
    for (int step = 0; step < 100; ++step) {
        const Pose before = rig.pose;
        rig.solve({.position = Vec3{-2, 0.8, 0} + random.direction() * 1e-4});
        largest = step > 0 ? std::max(largest, largest_turn(before, rig.pose)) : 0;
    }
    CHECK(largest < 0.01);
}

TEST_CASE("a search puts a seven-joint arm's elbow on the pole's side, and following gets there gradually") {
    const SolverKind kind = GENERATE(SolverKind::automatic, SolverKind::ccd, SolverKind::fabrik);
    const double side = GENERATE(1.0, -1.0);
    CAPTURE(name_of(kind), side);
    Rig rig(seven_joint_arm(), kind, SolveMode::search);
    Goal goal = goal_at(rig.world(7));
    goal.pole = Vec3{0, 0, side};
    CHECK(rig.solve(goal).status == SolveStatus::reached);
    CHECK(rig.world(3).position.z * side > 0.4 * std::sin(0.45) / 2); // Within 60 degrees, on its circle.

    rig.problem.mode = SolveMode::follow;
    goal.pole = Vec3{0, 1, -side};
    double largest = 0;
    for (int step = 0; step < 50; ++step) {
        const Pose before = rig.pose;
        CHECK(rig.solve(goal).status == SolveStatus::reached);
        largest = std::max(largest, largest_turn(before, rig.pose));
    }
    CHECK(largest < 0.2);
}

TEST_CASE("the Jacobian solver takes 32 positions with no allocation, and auto hands more to CCD") {
    Rig rig(even_chain(ball(), 33), SolverKind::jacobian);
    std::vector<Goal> goals;
    for (int joint = 1; joint <= 33; ++joint) {
        goals.push_back({.effector = joint, .position = Vec3{joint / 33.0, 0, 0}});
    }
    CHECK_THAT(std::string(rig.solve_all(goals).refusal), mentions("jacobian"));
    const std::size_t allocations = allocation_count();
    const SolveStatus status = rig.solve_all(std::span(goals).first(32)).status;
    const std::size_t allocated = allocation_count() - allocations;
    CHECK(status == SolveStatus::reached);
    CHECK(allocated == 0);
    rig.pose = rest_pose(rig.skeleton);
    rig.problem.solver = SolverKind::automatic;
    CHECK(rig.solve_all(goals).status == SolveStatus::reached);
}

} // namespace marionette
