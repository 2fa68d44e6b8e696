#include "ik/body/body.hpp"
#include "ik/body/elbow.hpp"
#include "ik/body/forearm_twist.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace marionette {
namespace {

constexpr double frame_s = 1.0 / 90;
constexpr Vec3 x_axis{1, 0, 0};
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};
constexpr Vec3 eyes{0, 1.6, 0};

Quat turn(double degrees, const Vec3& axis) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

/// The fingers point forward.
const Quat thumb_up = turn(90, x_axis);

SolverKind either_solver() {
    return GENERATE(SolverKind::analytic, SolverKind::ccd);
}

double degrees_of_largest_turn(const ArmPose& a, const ArmPose& b) {
    return glm::degrees(std::max(angle_between(a.upper_arm.orientation, b.upper_arm.orientation),
                                 angle_between(a.forearm.orientation, b.forearm.orientation)));
}

double elbow_shift(const ArmPose& a, const ArmPose& b) {
    return glm::distance(a.forearm.position, b.forearm.position);
}

void require_sound(const ArmPose& arm) {
    REQUIRE_THAT(glm::distance(arm.upper_arm.position, arm.forearm.position), WithinAbs(0.30, 1e-5));
    REQUIRE_THAT(glm::distance(arm.forearm.position, arm.hand.position), WithinAbs(0.25, 1e-5));
    REQUIRE(glm::length(arm.upper_arm.position) < 0.0801);
}

double heading_degrees(const Rigid& torso) {
    return glm::degrees(angle_about(y_axis, -z_axis, torso.orientation * -z_axis));
}

Rigid hold(Torso& torso, const Quat& head, double seconds, double step_s = frame_s) {
    Rigid pose;
    for (long frame = 0; frame < std::lround(seconds / step_s); ++frame) {
        pose = torso.step({eyes, head}, step_s);
    }
    return pose;
}

} // namespace

TEST_CASE("the wrist lands on any target within reach, from rest or after any jump") {
    const SolverKind solver = either_solver();
    std::mt19937 random(1);
    std::normal_distribution normal;
    Arm arm;
    for (int jump = 0; jump < 3000; ++jump) {
        const Vec3 line = glm::normalize(Vec3{normal(random), normal(random), normal(random)});
        const Quat facing = glm::normalize(Quat{normal(random), normal(random), normal(random), normal(random)});
        const Rigid hand{line * std::uniform_real_distribution(0.0, 0.62)(random), facing};
        if (jump % 10 == 0) {
            arm.reset();
        }
        CAPTURE(jump, name_of(solver));
        const ArmPose pose = arm.reach(hand, solver);
        require_sound(pose);
        REQUIRE(glm::distance(pose.hand.position, hand.position) < 1e-5);
        REQUIRE(pose.hand.orientation == facing);
        REQUIRE(degrees_of_largest_turn(pose, Arm().reach(hand, SolverKind::analytic)) < 0.1);
    }
}

TEST_CASE("an arm copes with a target at the shoulder, along any axis, or where its pole rule is singular") {
    const SolverKind solver = either_solver();
    Arm arm;
    for (const Vec3& line : {x_axis, y_axis, z_axis, glm::normalize(Vec3{0.7, 0.27, -0.65})}) {
        for (const double distance : {0.0, 1e-9, 0.4, -0.4, 0.55, -0.55}) {
            const ArmPose pose = arm.reach({line * distance}, solver);
            require_sound(pose);
            CHECK(glm::distance(pose.hand.position, line * distance) < 1e-5);
        }
    }
    const ArmPose before = arm.reach({{0, 0, -0.4}}, solver);
    CHECK(elbow_shift(arm.reach({Vec3(std::numeric_limits<double>::quiet_NaN())}, solver), before) == 0);
}

TEST_CASE("out of reach, an arm points at the target and does not shake") {
    const SolverKind solver = either_solver();
    const double distance = GENERATE(0.7, 3.0, 1000.0);
    Arm arm;
    ArmPose last;
    for (int step = 0; step < 200; ++step) {
        const Vec3 line = turn(0.1 * step, y_axis) * glm::normalize(Vec3{1, 1, -2});
        const ArmPose pose = arm.reach({line * distance, thumb_up}, solver);
        require_sound(pose);
        REQUIRE(glm::distance(pose.hand.position, line * 0.63) < 2e-4);
        REQUIRE((step == 0 || degrees_of_largest_turn(pose, last) < 0.3));
        last = pose;
    }
}

TEST_CASE("an elbow straightens softly") {
    const SolverKind solver = either_solver();
    Arm arm;
    ArmPose last = arm.reach({{0, 0, -0.3}, thumb_up}, solver);
    // With no softness, the last millimetre alone would move it by 16.
    for (int millimetres = 301; millimetres < 800; ++millimetres) {
        const ArmPose pose = arm.reach({{0, 0, -0.001 * millimetres}, thumb_up}, solver);
        REQUIRE(elbow_shift(pose, last) < 0.0025);
        last = pose;
    }
}

TEST_CASE("a hand that circles the shoulder neither flips the arm nor winds it up") {
    const SolverKind solver = either_solver();
    const int plane = GENERATE(0, 1, 2);
    constexpr std::array axes{x_axis, y_axis, z_axis};
    Arm arm;
    const auto at = [&](int degrees) {
        return arm.reach({turn(degrees, axes[plane]) * axes[(plane + 1) % 3] * 0.4}, solver);
    };
    ArmPose last = at(0);
    ArmPose after_two_laps;
    for (int degrees = 1; degrees <= 3600; ++degrees) {
        const ArmPose pose = at(degrees);
        CAPTURE(plane, degrees);
        REQUIRE(degrees_of_largest_turn(pose, last) < 15);
        last = pose;
        after_two_laps = degrees == 720 ? pose : after_two_laps;
    }
    CHECK(degrees_of_largest_turn(last, after_two_laps) < 0.01);
}

TEST_CASE("an arm that holds one target for 100,000 frames does not creep") {
    const SolverKind solver = either_solver();
    const Rigid hand{Vec3{0.1, -0.2, -0.3} * GENERATE(1.0, 10.0), thumb_up};
    Arm arm;
    const ArmPose first = arm.reach(hand, solver);
    double farthest = 0;
    for (int frame = 0; frame < 100'000; ++frame) {
        farthest = std::max(farthest, elbow_shift(arm.reach(hand, solver), first));
    }
    CHECK(farthest < 1e-6);
    require_sound(arm.reach(hand, solver));
}

TEST_CASE("turning a wheel moves neither elbow by 2 cm in a degree") {
    const SolverKind solver = either_solver();
    Body body;
    const auto at = [&](int degrees) {
        const Rigid wheel{{0, 1.25, -0.35}, turn(degrees, z_axis)};
        return body.step({eyes}, {wheel * Rigid{{-0.18, 0, 0}, thumb_up}, wheel * Rigid{{0.18, 0, 0}, thumb_up}},
                         solver, frame_s);
    };
    BodyPose last = at(-180);
    for (int degrees = -179; degrees <= 180; ++degrees) {
        const BodyPose pose = at(degrees);
        REQUIRE(elbow_shift(pose.arms[0], last.arms[0]) < 0.02);
        REQUIRE(elbow_shift(pose.arms[1], last.arms[1]) < 0.02);
        last = pose;
    }
}

TEST_CASE("an elbow hangs below the arm and outside it, and behind an arm that hangs") {
    Arm arm;
    const Vec3 forward = arm.reach({{0, 0, -0.4}, thumb_up}, SolverKind::analytic).forearm.position;
    CHECK(forward.x > 0.03);
    CHECK(-forward.y > forward.x);
    const Vec3 lowered = arm.reach({{0, -0.5, 0}}, SolverKind::analytic).forearm.position;
    CHECK(lowered.x > 0);
    CHECK(lowered.z > lowered.x);
    CHECK(arm.reach({{0.4, 0, 0}, turn(-90, y_axis) * thumb_up}, SolverKind::analytic).forearm.position.y < -0.15);
    CHECK(arm.reach({{-0.17, -0.1, -0.2}, turn(80, y_axis) * thumb_up}, SolverKind::analytic).forearm.position.x > 0);
}

TEST_CASE("an elbow rises outward as the hand rolls from palm up to thumb down") {
    const SolverKind solver = either_solver();
    Arm arm;
    const auto at = [&](int degrees) {
        return arm.reach({{0, -0.1, -0.35}, turn(degrees, z_axis) * thumb_up}, solver);
    };
    const ArmPose palm_up = at(-90);
    ArmPose last = palm_up;
    for (int degrees = -89; degrees <= 180; ++degrees) {
        const ArmPose pose = at(degrees);
        CAPTURE(degrees);
        REQUIRE(pose.forearm.position.x > 0);
        REQUIRE(pose.forearm.position.y > last.forearm.position.y);
        REQUIRE(elbow_shift(pose, last) < 0.003);
        last = pose;
    }
    CHECK(last.forearm.position.y > palm_up.forearm.position.y + 0.08);
}

TEST_CASE("a hand's roll is counted on past thumb down") {
    const double degrees = GENERATE(-130.0, 0.0, 90.0, 220.0);
    const Quat hand = thumb_up * turn(40, z_axis) * turn(degrees, y_axis);
    CHECK_THAT(glm::degrees(hand_roll(thumb_up, hand)), WithinAbs(degrees, 1e-9));
}

TEST_CASE("a forearm's skin never jumps as the hand spins, and comes to rest at the hand's roll") {
    const int degrees_a_frame = GENERATE(-5, -1, 1, 5);
    ForearmTwist twist;
    const auto at = [&](int degrees) {
        return glm::degrees(twist.step(hand_roll(thumb_up, thumb_up * turn(degrees, y_axis)), frame_s));
    };
    double last = at(0);
    for (int degrees = 0; std::abs(degrees) <= 1080; degrees += degrees_a_frame) {
        const double shown = at(degrees);
        CAPTURE(degrees_a_frame, degrees);
        REQUIRE(std::abs(shown - last) < 20);
        REQUIRE(std::abs(shown - 45) < 211);
        last = shown;
    }
    for (int frame = 0; frame < 30; ++frame) {
        last = at(0);
    }
    CHECK_THAT(last, WithinAbs(0, 1e-9));
}

TEST_CASE("a forearm's skin follows a hand that trembles where its roll wraps, and one that jumps") {
    ForearmTwist twist;
    for (const double degrees : {220.0, 230.0, 221.0, 250.0, 200.0, -30.0, -110.0, -140.0, -130.0, 90.0}) {
        const double roll = hand_roll(thumb_up, thumb_up * turn(degrees, y_axis));
        CHECK_THAT(glm::degrees(twist.step(roll, frame_s)), WithinAbs(degrees, 1e-9));
    }
}

TEST_CASE("moving, turning or mirroring a person does the same to the arms") {
    const Rigid head{eyes, turn(20, y_axis) * turn(-30, x_axis)};
    const std::array grips{Rigid{{-0.3, 1.1, -0.2}, turn(50, z_axis)}, Rigid{{0.1, 1.7, -0.3}, thumb_up}};
    const Rigid move{{5, -1.6, 2}, turn(170, y_axis)};
    const BodyPose pose = Body().step(head, grips, SolverKind::automatic, 0);
    const BodyPose moved = Body().step(move * head, {move * grips[0], move * grips[1]}, SolverKind::automatic, 0);
    const BodyPose reflected =
        Body().step(mirrored(head), {mirrored(grips[1]), mirrored(grips[0])}, SolverKind::automatic, 0);
    for (const int side : {0, 1}) {
        CHECK(elbow_shift(moved.arms[side], move * pose.arms[side]) < 1e-9);
        CHECK(elbow_shift(reflected.arms[1 - side], mirrored(pose.arms[side])) < 1e-9);
    }
}

TEST_CASE("a torso stays put while the head nods, through straight up and straight down") {
    const Rigid neck{{1, 1.5, 2}, turn(120, y_axis)};
    Torso torso;
    for (int degrees = -110; degrees <= 110; ++degrees) {
        const Rigid pose = torso.step(neck * Rigid{{}, turn(degrees, x_axis)} * Rigid{-neck_in_head}, 0.1);
        REQUIRE(glm::distance(pose.position, neck.position) < 1e-9);
        REQUIRE(angle_between(pose.orientation, neck.orientation) < 1e-9);
    }
}

TEST_CASE("a torso ignores a glance and follows a turn, at any frame rate") {
    const double step_s = 1 / GENERATE(45.0, 144.0);
    Torso torso;
    hold(torso, turn(150, y_axis), 1, step_s);
    CHECK_THAT(heading_degrees(hold(torso, turn(200, y_axis), 0.6, step_s)), WithinAbs(150, 4));
    hold(torso, turn(150, y_axis), 1, step_s);
    CHECK_THAT(heading_degrees(hold(torso, turn(200, y_axis), 2.5, step_s)), WithinAbs(-160, 4));
}

TEST_CASE("a torso is dragged round by a neck that can turn no farther, and a reset forgets its heading") {
    Body body;
    const auto heading_for = [&](double degrees) {
        return heading_degrees(body.step({eyes, turn(degrees, y_axis)}, {}, SolverKind::automatic, 0).torso);
    };
    CHECK_THAT(heading_for(10), WithinAbs(10, 1e-9));
    CHECK_THAT(heading_for(150), WithinAbs(80, 1e-9));
    body.reset();
    CHECK_THAT(heading_for(40), WithinAbs(40, 1e-9));
}

} // namespace marionette
