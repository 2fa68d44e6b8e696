#include "tests/support/catch.hpp"

#include <marionette/wave.hpp>

namespace marionette {
namespace {

enum : int { base, hinge, spacer, ball, slider, sibling, follower };

Skeleton every_kind(const Range& hinge_range = {}) {
    const Transform up{{0, 1, 0}};
    return Skeleton({{.kind = JointKind::free},
                     {.parent = base, .kind = JointKind::hinge, .origin = up, .limits = {hinge_range}},
                     {.parent = hinge, .origin = up},
                     {.parent = spacer, .kind = JointKind::ball, .origin = up},
                     {.parent = ball, .kind = JointKind::slider, .origin = up},
                     {.parent = base, .kind = JointKind::hinge, .origin = up},
                     {.parent = sibling, .kind = JointKind::hinge, .origin = up, .mimic = Mimic{hinge, -2}}});
}

Wave wave_on_all(const Skeleton& skeleton) {
    return {.joints = wave_joints(skeleton, chain_from(skeleton, base)),
            .amplitude = 0.8,
            .period = 1.5,
            .lag = 0.6,
            .axis = 1,
            .slider_amplitude = 0.25};
}

double sine(double seconds, int steps) {
    return std::sin(full_turn * seconds / 1.5 - 0.6 * steps);
}

TEST_CASE("a wave adds a sine to the pose, later by one lag at each joint down a chain") {
    const Skeleton skeleton = every_kind();
    const Wave wave = wave_on_all(skeleton);
    std::vector<JointValues> values = rest_values(skeleton);
    values[hinge] = {0.3};
    values[ball] = {0.1, 0.2, 0.3};
    const double seconds = GENERATE(0.0, 0.4, 7.77);
    apply_wave(wave, skeleton, seconds, values);
    CHECK_THAT(values[base][4], WithinAbs(0.8 * sine(seconds, 0), 1e-12));
    CHECK_THAT(values[hinge][0], WithinAbs(0.3 + 0.8 * sine(seconds, 1), 1e-12));
    CHECK_THAT(values[ball][1], WithinAbs(0.2 + 0.8 * sine(seconds, 2), 1e-12));
    CHECK_THAT(values[slider][0], WithinAbs(0.25 * sine(seconds, 3), 1e-12));
    CHECK_THAT(values[sibling][0], WithinAbs(0.8 * sine(seconds, 1), 1e-12));
    CHECK(values[follower][0] == -2 * values[hinge][0]);
    CHECK((values[ball][0] == 0.1 && values[ball][2] == 0.3 && values[spacer] == JointValues{}));
}

TEST_CASE("joints that are not chosen stay still, and add no lag") {
    const Skeleton skeleton = every_kind();
    CHECK(chain_from(skeleton, spacer) == std::vector<int>{spacer, ball, slider});
    Wave wave = wave_on_all(skeleton);
    wave.joints = wave_joints(skeleton, std::array<int, 4>{slider, hinge, hinge, spacer});
    std::vector<JointValues> values = rest_values(skeleton);
    apply_wave(wave, skeleton, 0.2, values);
    CHECK_THAT(values[hinge][0], WithinAbs(0.8 * sine(0.2, 0), 1e-12));
    CHECK_THAT(values[slider][0], WithinAbs(0.25 * sine(0.2, 1), 1e-12));
    CHECK((values[ball] == JointValues{} && values[sibling] == JointValues{}));
}

TEST_CASE("a baked wave follows the sine between its few keys, and loops") {
    const Skeleton skeleton = every_kind();
    std::vector<JointValues> centre = rest_values(skeleton);
    centre[ball] = {0.5, 1.2, -0.4}; // The wave carries it through gimbal lock.
    const Keyframes keyed = bake_wave(wave_on_all(skeleton), skeleton, centre, 30, 2);
    REQUIRE(keyed.keys.size() == 17);
    CHECK(keyed.keys.back().frame == 90);
    CHECK(keyed.keys.back().pose->values == keyed.keys.front().pose->values);
    for (int quarter = 0; quarter <= 360; ++quarter) {
        const double frame = quarter / 4.0;
        const double seconds = frame / 30;
        CHECK_THAT(values_at(keyed, skeleton, hinge, frame)[0], WithinAbs(0.8 * sine(seconds, 1), 0.0015));
        CHECK_THAT(values_at(keyed, skeleton, slider, frame)[0], WithinAbs(0.25 * sine(seconds, 3), 0.0005));
        CHECK(angle_between(local_at(keyed, skeleton, ball, frame).orientation,
                            euler_rotation({0.5, 1.2 + 0.8 * sine(seconds, 2), -0.4})) < 0.0015);
    }
}

TEST_CASE("a limit clips a wave, and the baked keys follow the corners") {
    const Range range{-0.5, 0.05};
    const Skeleton skeleton = every_kind(range);
    const Keyframes keyed = bake_wave(wave_on_all(skeleton), skeleton, rest_values(skeleton), 60);
    CHECK(keyed.keys.size() < 30);
    for (int frame = 0; frame <= 90; ++frame) {
        CHECK_THAT(values_at(keyed, skeleton, hinge, frame)[0],
                   WithinAbs(range.clamp(0.8 * sine(frame / 60.0, 1)), 0.004));
    }
}

TEST_CASE("a cone clips a wave too") {
    const Skeleton skeleton({{.kind = JointKind::ball, .axis = {0, 0, 1}, .cone = Cone{0.5}}});
    const Keyframes keyed = bake_wave(wave_on_all(skeleton), skeleton, rest_values(skeleton));
    for (int frame = 0; frame <= 45; ++frame) {
        const Quat wanted = glm::angleAxis(std::clamp(0.8 * sine(frame / 30.0, 0), -0.5, 0.5), Vec3{0, 1, 0});
        CHECK(angle_between(local_at(keyed, skeleton, 0, frame).orientation, wanted) < 0.004);
    }
}

TEST_CASE("a wave of any period is baked to whole frames, or refused") {
    const Skeleton skeleton = every_kind();
    Wave wave = wave_on_all(skeleton);
    const auto baked = [&](double period, int cycles = 1) {
        wave.period = period;
        return bake_wave(wave, skeleton, rest_values(skeleton), 30, cycles);
    };
    CHECK(baked(1.01).keys.back().frame == 30);
    CHECK(baked(1e-9).keys.size() == 5);
    for (const double period : {0.0, -1.0, 1e300, std::nan("")}) {
        CHECK_THROWS_AS(baked(period), std::invalid_argument);
    }
    CHECK_THROWS_AS(baked(1, 0), std::invalid_argument);
    CHECK_THROWS_AS(baked(1, 40'000), std::invalid_argument);
}

} // namespace
} // namespace marionette
