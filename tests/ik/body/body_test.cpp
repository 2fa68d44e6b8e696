#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/ik/body/poses.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace ik;
namespace {

const Rigid left_at_ease = mirrored(right_grip_for(right_shoulder + Vec3{0.03, -0.35, -0.25}));
const Grips held_out = with_its_mirror_image(right_grip_for(right_shoulder + Vec3{0.02, -0.25, -0.3}));

SolverKind either_solver() {
    return GENERATE(SolverKind::analytic, SolverKind::ccd);
}

/// The right arm, with its wrist at `from_shoulder` and the left at ease.
ArmPose reach(Body& body, const Vec3& from_shoulder, const Quat& facing = thumb_up,
              SolverKind solver = SolverKind::automatic) {
    return body.step({eyes}, {left_at_ease, right_grip_for(right_shoulder + from_shoulder, facing)}, frame_s, solver)
        .arms[1];
}

BodyPose hold(Body& body, const Rigid& head, const Grips& grips, double seconds) {
    for (long frame = 1; frame < std::lround(seconds / frame_s); ++frame) {
        body.step(head, grips, frame_s);
    }
    return body.step(head, grips, frame_s);
}

BodyPose at_once(const Rigid& head, const Grips& grips, const Profile& profile = {}) {
    return Body(profile).step(head, grips, 0);
}

double degrees_of_largest_turn(const ArmPose& a, const ArmPose& b) {
    return glm::degrees(std::max(angle_between(a.upper_arm.orientation, b.upper_arm.orientation),
                                 angle_between(a.forearm.orientation, b.forearm.orientation)));
}

double elbow_shift(const ArmPose& a, const ArmPose& b) {
    return glm::distance(a.forearm.position, b.forearm.position);
}

double bend_degrees(const ArmPose& arm) {
    return glm::degrees(angle_about(arm.upper_arm.orientation * x_axis, arm.forearm.position - arm.upper_arm.position,
                                    arm.hand.position - arm.forearm.position));
}

double heading_degrees(const Rigid& torso) {
    return glm::degrees(angle_about(y_axis, -z_axis, torso.orientation * -z_axis));
}

double lean_degrees(const Rigid& torso) {
    return glm::degrees(std::acos((torso.orientation * y_axis).y));
}

void require_sound(const ArmPose& arm) {
    REQUIRE_THAT(glm::distance(arm.upper_arm.position, arm.forearm.position), WithinAbs(0.30, 1e-5));
    REQUIRE_THAT(glm::distance(arm.forearm.position, arm.hand.position), WithinAbs(0.25, 1e-5));
    REQUIRE(bend_degrees(arm) >= 0);
    REQUIRE(bend_degrees(arm) < 152.1);
}

/// A smooth wander of the head and both hands through the space in front of the body.
std::pair<Rigid, Grips> wander(double t) {
    const auto hand = [](double time) {
        const Vec3 way{0.25 * std::sin(2.1 * time), 0.3 * std::sin(2.9 * time + 1), -0.3 + 0.1 * std::sin(3.7 * time)};
        return right_grip_for(right_shoulder + way, turn(40 + 80 * std::sin(3.1 * time), z_axis) *
                                                        turn(90 + 40 * std::sin(2 * time), x_axis));
    };
    return {{eyes + Vec3{0.05 * std::sin(t), -0.1 * std::sin(t) * std::sin(t), 0},
             turn(40 * std::sin(1.3 * t), y_axis) * turn(-20 * std::sin(t), x_axis)},
            {mirrored(hand(t + 5)), hand(t)}};
}

} // namespace

TEST_CASE("anywhere within reach and at any orientation, the wrist is on its target and no joint is out of range") {
    const SolverKind solver = either_solver();
    Random random;
    Body body;
    for (int jump = 0; jump < 4000; ++jump) {
        const Vec3 line = random.direction();
        const Quat facing = glm::angleAxis(random.between(0, full_turn), random.direction());
        const Vec3 wrist = right_shoulder + line * random.between(0, line.z < 0 && line.x > -0.5 ? 0.5 : 0.4);
        CAPTURE(jump, name_of(solver));
        const BodyPose pose =
            body.step({eyes}, {left_at_ease, right_grip_for(wrist, facing)}, jump % 2 == 0 ? 0 : frame_s, solver);
        const ArmPose& arm = pose.arms[1];
        require_sound(arm);
        REQUIRE(glm::distance(arm.hand.position, wrist) < 1e-5);
        REQUIRE(angle_between(arm.hand.orientation, facing) < 1e-9);
        // A shift of 0.24 arm lengths, and the 15 cm that a folded arm spans. Crossing the shoulder takes more.
        REQUIRE(
            (jump % 2 == 1 || glm::distance(inverse(pose.torso) * arm.upper_arm.position, {0.18, -0.125, 0}) < 0.29));
        REQUIRE(lean_degrees(pose.torso) < 30);
    }
}

TEST_CASE("an elbow is never by the ear for a hand below the shoulder, nor in the chest for one in front of it") {
    Random random;
    for (int pose_number = 0; pose_number < 4000; ++pose_number) {
        const Vec3 wrist =
            right_shoulder + Vec3{random.between(-0.35, 0.35), random.between(-0.4, -0.05), random.between(-0.4, -0.2)};
        const Quat facing = glm::angleAxis(random.between(0, full_turn), random.direction());
        const BodyPose pose = at_once({eyes}, {left_at_ease, right_grip_for(wrist, facing)});
        const Vec3 elbow = inverse(pose.torso) * pose.arms[1].forearm.position;
        CAPTURE(pose_number);
        REQUIRE(pose.arms[1].forearm.position.y < pose.arms[1].upper_arm.position.y + 0.04);
        REQUIRE(std::hypot(elbow.x / 0.15, elbow.z / 0.11) > 1); // A chest is 30 cm by 22.
    }
}

TEST_CASE("an arm copes with a target at the shoulder, along any axis, where its rule is singular, or not a number") {
    const SolverKind solver = either_solver();
    Body body;
    for (const Vec3& line : {x_axis, y_axis, z_axis, glm::normalize(Vec3{0.72, 0.1, -0.69})}) {
        for (const double distance : {0.0, 1e-9, 0.4, -0.4, 0.55, -0.55, 1e6}) {
            require_sound(reach(body, line * distance, thumb_up, solver));
        }
    }
    reach(body, {0, 0, -0.4});
    require_sound(reach(body, Vec3(std::numeric_limits<double>::quiet_NaN())));
}

TEST_CASE("an arm crosses its singularities at a limited speed") {
    const Vec3 through = GENERATE(Vec3(0), Vec3(-0.216, -0.03, 0.207));
    const Vec3 along = GENERATE(x_axis, y_axis, z_axis);
    Body body;
    ArmPose last = reach(body, through - 0.2 * along);
    for (int millimetres = -198; millimetres < 200; millimetres += 2) {
        const ArmPose pose = reach(body, through + 0.001 * millimetres * along);
        CAPTURE(through.x, along.x, along.y, millimetres);
        REQUIRE(elbow_shift(pose, last) < 0.07);
        last = pose;
    }
}

TEST_CASE("out of reach, an arm is straight, points at the target and does not shake") {
    const SolverKind solver = either_solver();
    const double distance = GENERATE(0.9, 3.0, 1000.0);
    Body body;
    ArmPose last;
    for (int step = 0; step < 200; ++step) {
        const Vec3 target = turn(0.1 * step, y_axis) * glm::normalize(Vec3{1, 1, -2}) * distance;
        const ArmPose pose = reach(body, target, thumb_up, solver);
        require_sound(pose);
        REQUIRE(bend_degrees(pose) < 3);
        REQUIRE(glm::distance(glm::normalize(pose.hand.position - pose.upper_arm.position),
                              glm::normalize(right_shoulder + target - pose.upper_arm.position)) < 1e-4);
        REQUIRE((step == 0 || degrees_of_largest_turn(pose, last) < 1));
        last = pose;
    }
}

TEST_CASE("an elbow straightens softly") {
    Body body;
    ArmPose last = reach(body, {0, 0, -0.3});
    // With no softness, the last millimetre alone would move it by 16.
    for (int millimetres = 301; millimetres < 800; ++millimetres) {
        const ArmPose pose = reach(body, {0, 0, -0.001 * millimetres});
        REQUIRE(elbow_shift(pose, last) < 0.006);
        last = pose;
    }
}

TEST_CASE("a hand that circles the shoulder neither flips the arm nor winds it up") {
    const SolverKind solver = either_solver();
    const int plane = GENERATE(0, 1, 2);
    constexpr std::array axes{x_axis, y_axis, z_axis};
    Body body;
    const auto at = [&](int degrees) {
        return reach(body, turn(degrees, axes[plane]) * axes[(plane + 1) % 3] * 0.4, {1, 0, 0, 0}, solver);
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

TEST_CASE("an arm that holds one target for 100,000 frames neither creeps nor allocates") {
    const SolverKind solver = either_solver();
    Body body;
    const ArmPose first = reach(body, {0.1, -0.2, -0.3}, thumb_up, solver);
    const auto allocated = allocation_count();
    double farthest = 0;
    for (int frame = 0; frame < 100'000; ++frame) {
        farthest = std::max(farthest, elbow_shift(reach(body, {0.1, -0.2, -0.3}, thumb_up, solver), first));
    }
    const auto allocations = allocation_count() - allocated;
    CHECK(allocations == 0);
    CHECK(farthest < 1e-6);
}

TEST_CASE("a still pose settles to the same arms within a second, whatever came before") {
    Random random;
    for (int trial = 0; trial < 50; ++trial) {
        Body body;
        hold(body, {eyes}, held_out, frame_s);
        const Rigid elsewhere{{}, turn(random.between(-180, 180), y_axis)};
        hold(body, elsewhere * Rigid{eyes},
             {Rigid{eyes + 0.4 * random.direction()}, Rigid{eyes + 0.4 * random.direction()}}, 0.5);
        const auto [head, grips] = wander(trial);
        const BodyPose expected = at_once(head, grips, {.eye_height = 1.6});
        const BodyPose settled = hold(body, head, grips, 1);
        REQUIRE(elbow_shift(settled.arms[0], expected.arms[0]) + elbow_shift(settled.arms[1], expected.arms[1]) < 1e-6);
    }
}

TEST_CASE("turning a wheel moves neither elbow by 2 cm in a degree") {
    const SolverKind solver = either_solver();
    const Vec3 hub = GENERATE(Vec3{0, 1.25, -0.35}, Vec3{0, 1.3, -0.35}, Vec3{0, 1.4, -0.4}, Vec3{0, 1.3, -0.3});
    CAPTURE(hub.y, hub.z);
    Body body;
    const auto at = [&](int degrees) {
        const Rigid wheel{hub, turn(degrees, z_axis)};
        return body.step({eyes}, {wheel * Rigid{{-0.18, 0, 0}, thumb_up}, wheel * Rigid{{0.18, 0, 0}, thumb_up}},
                         frame_s, solver);
    };
    BodyPose last = at(-180);
    for (int degrees = -179; degrees <= 180; ++degrees) {
        const BodyPose pose = at(degrees);
        REQUIRE(elbow_shift(pose.arms[0], last.arms[0]) < 0.02);
        REQUIRE(elbow_shift(pose.arms[1], last.arms[1]) < 0.02);
        last = pose;
    }
}

TEST_CASE("an elbow rises outward as the hand rolls from palm up to thumb down") {
    Body body;
    const auto at = [&](int degrees) { return reach(body, {0, -0.1, -0.35}, turn(degrees, z_axis) * thumb_up); };
    const ArmPose palm_up = at(-90);
    ArmPose last = palm_up;
    double highest = palm_up.forearm.position.y;
    for (int degrees = -89; degrees <= 180; ++degrees) {
        const ArmPose pose = at(degrees);
        CAPTURE(degrees);
        REQUIRE(pose.forearm.position.x > 0.15);
        REQUIRE(pose.forearm.position.y > highest - 0.002);
        REQUIRE(elbow_shift(pose, last) < 0.003);
        highest = std::max(highest, pose.forearm.position.y);
        last = pose;
    }
    CHECK(last.forearm.position.y > palm_up.forearm.position.y + 0.08);
    CHECK(last.forearm.position.x > palm_up.forearm.position.x + 0.05);
}

TEST_CASE("moving, turning or mirroring a take does the same to the arms, and the frame rate hardly matters") {
    const Rigid move{{5, 0, 2}, turn(170, y_axis)};
    std::array<Body, 4> bodies;
    for (int frame = 0; frame < 144 * 10; ++frame) {
        const auto [head, grips] = wander(frame / 144.0);
        const auto step = [&](Body& body, const Rigid& its_head, const Grips& its_grips, double seconds = 1 / 144.0) {
            return body.step(its_head, its_grips, seconds).arms;
        };
        const Rigid left = grips[0].value_or(Rigid{});
        const Rigid right = grips[1].value_or(Rigid{});
        const auto arms = step(bodies[0], head, grips);
        const auto moved = step(bodies[1], move * head, {move * left, move * right});
        const auto reflected = step(bodies[2], mirrored(head), {mirrored(right), mirrored(left)});
        for (const int side : {0, 1}) {
            REQUIRE(elbow_shift(moved[side], move * arms[side]) < 1e-5);
            REQUIRE(elbow_shift(reflected[1 - side], mirrored(arms[side])) < 1e-5);
        }
        if (frame % 4 == 0) {
            REQUIRE(elbow_shift(step(bodies[3], head, grips, 1 / 36.0)[1], arms[1]) < 0.01);
        }
    }
}

TEST_CASE("standing, seated and with no floor, the torso is upright and the arms are the same from the head") {
    const auto [lower, seated] = GENERATE(std::pair(0.45, true), std::pair(0.25, true), std::pair(1.6, false));
    const bool stated = GENERATE(false, true);
    const Profile profile{.eye_height = stated ? std::optional(1.6) : std::nullopt, .seated = seated};
    const Rigid down{{0, -lower, 0}};
    Body standing;
    Body other(profile);
    CHECK(lean_degrees(hold(standing, {eyes}, held_out, 1).torso) < 8);
    for (int frame = 0; frame < 400; ++frame) {
        const auto [head, grips] = wander(frame * frame_s);
        const Grips lowered{down * grips[0].value_or(Rigid{}), down * grips[1].value_or(Rigid{})};
        const ArmPose expected = down * standing.step(head, grips, frame == 0 ? 0 : frame_s).arms[1];
        REQUIRE(elbow_shift(other.step(down * head, lowered, frame_s).arms[1], expected) < 1e-5);
    }
}

TEST_CASE("a crouch leans the torso forward") {
    const Rigid down{{0, -0.55, 0}};
    const Rigid grip = down * right_grip_for(right_shoulder + Vec3{0, -0.35, -0.2});
    const BodyPose pose =
        at_once(down * Rigid{eyes, turn(-25, x_axis)}, with_its_mirror_image(grip), {.eye_height = 1.6});
    CHECK((pose.torso.orientation * y_axis).z < -std::sin(glm::radians(15.0)));
    CHECK(lean_degrees(pose.torso) < 55);
}

TEST_CASE("looking around hardly swings the torso, and turning round does") {
    const Rigid neck{eyes + neck_in_head};
    for (const double degrees : {-70.0, -35.0, 35.0, 70.0}) {
        for (const Vec3& axis : {x_axis, y_axis}) {
            const Rigid torso = at_once(neck * Rigid{{}, turn(degrees, axis)} * Rigid{-neck_in_head}, held_out).torso;
            CAPTURE(degrees, axis.x);
            CHECK(std::abs(heading_degrees(torso)) < 10);
            CHECK(lean_degrees(torso) < 15);
        }
    }
    Body body;
    hold(body, {eyes}, held_out, 1);
    const Rigid round{{}, turn(150, y_axis)};
    const Grips turned{round * held_out[0].value_or(Rigid{}), round * held_out[1].value_or(Rigid{})};
    CHECK_THAT(heading_degrees(hold(body, round * Rigid{eyes}, turned, 0.5).torso), WithinAbs(150, 1e-3));
}

TEST_CASE("with arms crossed, overhead or behind the back, the torso faces ahead and the elbows are outside it") {
    const auto [from_shoulder, facing] =
        GENERATE(std::pair(Vec3{-0.27, -0.2, -0.18}, turn(90, y_axis) * thumb_up),
                 std::pair(Vec3{-0.05, 0.45, -0.05}, turn(180, x_axis)),
                 std::pair(Vec3{-0.1, -0.38, 0.17}, turn(-50, z_axis) * turn(90, y_axis)));
    const Rigid grip = right_grip_for(right_shoulder + from_shoulder, facing);
    const BodyPose pose = at_once({eyes}, {Rigid{{0, 0.03, 0}} * mirrored(grip), grip});
    CHECK(std::abs(heading_degrees(pose.torso)) < 10);
    CHECK(pose.arms[1].forearm.position.x > 0.1);
    CHECK(pose.arms[0].forearm.position.x < -0.1);
}

TEST_CASE("a time step that is negative or not finite has no lasting effect") {
    const double bad_seconds = GENERATE(-1.0, std::nan(""), std::numeric_limits<double>::infinity());
    Body body;
    const ArmPose before = hold(body, {eyes}, held_out, 1).arms[1];
    body.step({eyes}, held_out, bad_seconds);
    CHECK(elbow_shift(hold(body, {eyes}, held_out, frame_s).arms[1], before) < 1e-9);
}

TEST_CASE("a lost hand holds, sinks to the side and comes back, all without a jump") {
    Body body;
    const ArmPose before = hold(body, {eyes}, held_out, 1).arms[1];
    CHECK(elbow_shift(hold(body, {eyes}, {held_out[0], std::nullopt}, 0.5).arms[1], before) < 1e-9);
    ArmPose last = before;
    for (int frame = 0; frame < 180; ++frame) {
        const ArmPose arm =
            hold(body, {eyes}, {held_out[0], frame < 120 ? std::nullopt : held_out[1]}, frame_s).arms[1];
        REQUIRE(glm::distance(arm.hand.position, last.hand.position) < 0.04);
        REQUIRE((frame != 119 || arm.hand.position.y < right_shoulder.y - 0.5));
        last = arm;
    }
    CHECK(elbow_shift(last, before) < 1e-9);
}

TEST_CASE("with one hand lost, the arms settle within a second whichever way the body faced before") {
    const auto after = [](double degrees) {
        Body body;
        hold(body, {eyes, turn(degrees, y_axis)}, {}, 1);
        return hold(body, {eyes}, {std::nullopt, held_out[1]}, 1).arms;
    };
    CHECK(elbow_shift(after(69)[0], after(-69)[0]) < 0.01);
    CHECK(elbow_shift(after(69)[1], after(-69)[1]) < 0.01);
}

TEST_CASE("with no hands, the torso ignores a glance and follows a turn") {
    Body body;
    hold(body, {eyes}, {}, 1);
    CHECK(heading_degrees(hold(body, {eyes, turn(50, y_axis)}, {}, 0.6).torso) < 15);
    CHECK_THAT(heading_degrees(hold(body, {eyes, turn(50, y_axis)}, {}, 2).torso), WithinAbs(50, 4));
}

TEST_CASE("two people of one height and different spans calibrate, and reach out with straight arms") {
    const double span = GENERATE(1.60, 1.95); // Between the fingertips, which are 18 cm from the wrists.
    const Rigid head{{0, 1.64, 0}};
    const Vec3 wrist{span / 2 - 0.18, 1.64 - 0.22, 0.07};
    const Rigid grip = right_grip_for(wrist, turn(90, z_axis));
    const Profile profile = calibrate(head, {mirrored(grip), grip}).value_or(Profile{});
    CHECK(profile.eye_height == 1.64);
    const ArmPose arm = at_once(head, with_its_mirror_image(grip), profile).arms[1];
    CHECK(glm::distance(arm.hand.position, wrist) < 1e-6);
    CHECK(bend_degrees(arm) < 20);
    CHECK(arm.overreach < 0.03);
    CHECK_FALSE(calibrate(head, {left_at_ease, grip}));
}

} // namespace marionette
