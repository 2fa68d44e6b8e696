#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

#include <marionette/control.hpp>

namespace marionette {
namespace {

constexpr double frame_s = 0.01;

/// Sliders along X and Z, with a tool on the second: joint values are its coordinates.
Skeleton gantry(double speed = 1) {
    Skeleton skeleton;
    skeleton.add({.name = "base"});
    skeleton.add({.parent = 0, .kind = JointKind::slider, .limits = {{{-1, 1}}}, .max_speed = speed});
    skeleton.add(
        {.parent = 1, .kind = JointKind::slider, .axis = {0, 0, 1}, .limits = {{{-1, 1}}}, .max_speed = speed});
    return skeleton;
}

Controller gantry_controller(const ControlLimits& limits, const Vec3& start = {}, double speed = 1) {
    return {gantry(speed), {.tools = {{2, false}}}, limits, std::array{0.0, start.x, start.z}};
}

void steer(Controller& controller, const std::optional<Vec3>& place, double seconds, double dt = frame_s) {
    const std::optional<Rigid> target = place ? std::optional(Rigid{*place}) : std::nullopt;
    for (long step = 0; step < std::lround(seconds / dt); ++step) {
        controller.step({{&target, 1}}, dt);
    }
}

/// Three links of 0.3 m in the plane Z = 0.
Skeleton planar_arm(const Range& shoulder) {
    Skeleton skeleton;
    skeleton.add({.name = "base"});
    skeleton.add({.parent = 0, .kind = JointKind::hinge, .axis = {0, 0, 1}, .limits = {shoulder}});
    for (const JointKind kind : {JointKind::hinge, JointKind::hinge, JointKind::fixed}) {
        skeleton.add({.parent = skeleton.size() - 1,
                      .kind = kind,
                      .origin = {{0.3, 0, 0}},
                      .axis = {0, 0, 1},
                      .limits = {{{-2, 2}}}});
    }
    return skeleton;
}

} // namespace

TEST_CASE("a joint speeds up at its acceleration limit, cruises at its speed limit, and stops in v squared over 2a") {
    Controller controller = gantry_controller({.acceleration = 2}, {-1, 0, 0}, 0.5);
    steer(controller, Vec3{1, 0, 0}, 0.2);
    CHECK_THAT(controller.velocities()[1], WithinAbs(0.4, 0.001));
    steer(controller, Vec3{1, 0, 0}, 1);
    CHECK_THAT(controller.velocities()[1], WithinAbs(0.5, 0.001));
    CHECK(controller.tools()[0].hindrance == Hindrance::speed);
    const double before = controller.values()[1];
    steer(controller, std::nullopt, 0.26);
    CHECK(controller.velocities()[1] == 0);
    CHECK_THAT(controller.values()[1] - before, WithinAbs(0.5 * 0.5 / (2 * 2), 0.001));
}

TEST_CASE("no limit is broken, whatever the targets and time steps") {
    const Skeleton skeleton = planar_arm({-1, 1});
    const double acceleration = GENERATE(0.5, 10.0, 200.0);
    Controller controller(skeleton, {.tools = {{4}}}, {.acceleration = acceleration},
                          std::array{0.0, 0.0, 0.5, 0.5, 0.0});
    Random random;
    std::optional<Rigid> target;
    std::array<double, 5> mean_speeds{};
    double last_dt = 0;
    int on_limits = 0;
    for (int step = 0; step < 5000; ++step) {
        if (step % 60 == 0) {
            target = step % 420 == 0 ? std::nullopt : std::optional(Rigid{random.direction(), random.rotation()});
        }
        const double dt = step % 50 == 0 ? 0.1 : random.between(0.001, 0.02);
        const std::vector<double> before(controller.values().begin(), controller.values().end());
        controller.step({{&target, 1}}, dt);
        for (int joint = 1; joint <= 3; ++joint) {
            const double value = controller.values()[joint];
            const double speed = (value - before[joint]) / dt;
            REQUIRE(skeleton[joint].limits[0].contains(value));
            REQUIRE(std::abs(speed) <= ControlLimits().default_hinge_speed);
            REQUIRE(std::abs(speed - std::exchange(mean_speeds[joint], speed)) <= acceleration * (dt + last_dt) / 2);
            on_limits += std::abs(value) > skeleton[joint].limits[0].max - 0.01 ? 1 : 0;
        }
        last_dt = dt;
    }
    CHECK(on_limits > 0);
}

TEST_CASE("a mimic's speed limit holds its source back") {
    Skeleton skeleton = gantry();
    skeleton.add({.parent = 0, .kind = JointKind::hinge, .mimic = Mimic{1, -4, 0.1}, .max_speed = 1});
    Controller controller(skeleton, {.joints = {1}}, {}, std::array{0.0, 0.0, 0.0, 0.0});
    const std::optional<double> target = 1;
    for (int step = 0; step < 100; ++step) {
        controller.step({.joints = {&target, 1}}, frame_s);
    }
    CHECK_THAT(controller.velocities()[1], WithinAbs(0.25, 0.001));
    CHECK_THAT(controller.values()[3], WithinAbs(0.1 - 4 * controller.values()[1], 1e-12));
}

TEST_CASE("a tool that is pushed into a table slides along it at the clearance") {
    Controller controller = gantry_controller(
        {.collisions = {.shapes = {{2, {Vec3{0}}, 0.05}}, .planes = {{.height = -0.2}}, .clearance = 0.01}});
    steer(controller, Vec3{0.4, 0, -0.25}, 3);
    CHECK_THAT(controller.values()[1], WithinAbs(0.4, 1e-3));
    CHECK_THAT(controller.values()[2], WithinAbs(-0.2 + 0.05 + 0.01, 1e-4));
    CHECK(controller.tools()[0].hindrance == Hindrance::plane);
    REQUIRE(controller.contacts().size() == 1);
    CHECK(glm::distance(controller.contacts()[0].position, Vec3{0.4, 0, -0.19}) < 1e-3);
}

TEST_CASE("a fast, small tool does not tunnel through a thin wall") {
    const ConvexShape wall{0, {{0.5, -2, -2}, {0.5, 2, -2}, {0.5, 0, 4}}};
    const double dt = GENERATE(0.002, 0.02, 0.25);
    // The first slider has a shape too, or the wall and the tool would be neighbours.
    Controller controller = gantry_controller(
        {.acceleration = 30, .collisions = {.shapes = {wall, {1, {{0, 5, 0}}}, {2, {Vec3{0}}, 0.001}}}}, {-1, 0, 0},
        20);
    for (int step = 0; step * dt < 3; ++step) {
        steer(controller, Vec3{1, 0, 0}, dt, dt);
        REQUIRE(controller.values()[1] < 0.499);
    }
    CHECK(controller.values()[1] > 0.49);
    CHECK(controller.tools()[0].hindrance == Hindrance::collision);
}

TEST_CASE("a pair that is skipped passes through") {
    Controller controller =
        gantry_controller({.collisions = {.shapes = {{0, {{0.5, 0, 0}}, 0.1}, {1, {{0, 5, 0}}}, {2, {Vec3{0}}, 0.1}},
                                          .skipped = {{0, 2}}}});
    steer(controller, Vec3{0.5, 0, 0}, 2);
    CHECK_THAT(controller.values()[1], WithinAbs(0.5, 1e-4));
}

TEST_CASE("a robot that starts under its table stays still until it is steered, and can then only come out") {
    const ControlLimits limits{.collisions = {.shapes = {{2, {Vec3{0}}, 0.05}}, .planes = {{}}}};
    Controller controller = gantry_controller(limits, {0, 0, -0.1});
    CHECK(controller.find_collision(controller.values()).has_value());
    steer(controller, std::nullopt, 1);
    CHECK(controller.values()[2] == -0.1);
    steer(controller, Vec3{0, 0, -0.5}, 0.5);
    CHECK(controller.values()[2] > -0.1);
    steer(controller, Vec3{0, 0, 0.3}, 2);
    CHECK_THAT(controller.values()[2], WithinAbs(0.3, 1e-4));
    CHECK(!controller.find_collision(controller.values()));
}

TEST_CASE("an arm that is led round into its limit goes back the other way to the target") {
    Controller controller(planar_arm({-3, 3}), {.tools = {{4, false}}}, {}, std::array{0.0, -0.5, 0.5, 0.5, 0.0});
    const auto at = [](double angle) { return 0.82 * Vec3{std::cos(angle), std::sin(angle), 0}; };
    for (int step = 0; step <= 500; ++step) {
        steer(controller, at(0.01 * step), frame_s);
    }
    CHECK(controller.tools()[0].hindrance == Hindrance::joint_limit);
    CHECK(controller.tools()[0].joint == 1);
    bool unwound = false;
    for (int step = 0; step < 500; ++step) {
        steer(controller, at(5), frame_s);
        unwound |= controller.tools()[0].hindrance == Hindrance::unwinding;
    }
    CHECK(unwound);
    CHECK(glm::distance(controller.tools()[0].pose.position, at(5)) < 1e-4);
}

TEST_CASE("an arm that cannot reach stretches toward the target, and is then still") {
    Controller controller(planar_arm({-3, 3}), {.tools = {{4, false}}}, {}, std::array{0.0, -0.5, 0.5, 0.5, 0.0});
    const double distance = GENERATE(0.92, 1.5, 50.0);
    steer(controller, Vec3{0, distance, 0}, 6);
    CHECK(glm::distance(controller.tools()[0].pose.position, Vec3{0, 0.9, 0}) < 0.002);
    CHECK(std::abs(controller.velocities()[2]) < 0.01);
    CHECK(controller.tools()[0].hindrance == Hindrance::reach);
}

TEST_CASE("a spare joint drifts toward the posture while the target moves, and not once it is still") {
    const std::vector posture{0.0, -0.8, 0.8, 0.8, 0.0};
    Controller controller(planar_arm({-3, 3}), {.tools = {{4, false}}, .posture = posture}, {},
                          std::array{0.0, -0.45, 0.05, 1.38, 0.0});
    const Vec3 start = controller.tools()[0].pose.position;
    steer(controller, start, 1);
    CHECK_THAT(controller.values()[2], WithinAbs(0.05, 1e-6));
    for (int step = 0; step < 400; ++step) {
        steer(controller, start + Vec3{0, 0.02 * std::sin(0.05 * step), 0}, frame_s);
    }
    CHECK(std::abs(controller.values()[2] - 0.8) < 0.1);
}

TEST_CASE("a target that is not a number stops the tool, and bad arguments are named") {
    Controller controller = gantry_controller({});
    steer(controller, Vec3{1, 0, 0}, 0.2);
    steer(controller, Vec3{NAN, 0, 0}, 0.2);
    CHECK(controller.velocities()[1] == 0);
    CHECK(controller.values()[1] > 0);

    const std::optional<Rigid> target;
    CHECK_THROWS_WITH(controller.step({}, frame_s), mentions("one target for each task"));
    CHECK_THROWS_WITH(controller.step({{&target, 1}}, NAN), mentions("time step"));
    CHECK_THROWS_WITH(controller.reset(std::array{0.0}), mentions("for each joint"));
    CHECK_THROWS_WITH(gantry_controller({.acceleration = 0}), mentions("acceleration"));
    CHECK_THROWS_WITH(gantry_controller({.collisions = {.shapes = {{7, {Vec3{0}}}}}}), mentions("shape's joint"));
    CHECK_THROWS_WITH(gantry_controller({.collisions = {.planes = {{{0, 0, 2}}}}}), mentions("unit length"));
    CHECK_THROWS_WITH(Controller(gantry(), {.joints = {0}}, {}, std::array{0.0, 0.0, 0.0}),
                      mentions("hinge or slider"));
}

} // namespace marionette
