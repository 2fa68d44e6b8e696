#include "tests/support/catch.hpp"

#include <marionette/animation.hpp>

#include <random>

namespace marionette {
namespace {

const Joint hinge{.kind = JointKind::hinge, .axis = {0, 0, 1}};
const Joint ball{.kind = JointKind::ball};

struct OneJoint {
    Skeleton skeleton;
    Keyframes keyed;

    explicit OneJoint(const Joint& joint) : skeleton({joint}) {}

    void key(int frame, const JointValues& values, const std::map<int, Handles>& handles = {}) {
        keyed.put({frame, std::make_shared<const KeyPose>(KeyPose{{values}, handles})});
    }
    void key_turn(int frame, const Quat& turn) { keyed.put({frame, key_pose(skeleton, Pose{{.orientation = turn}})}); }
    [[nodiscard]] Quat turn(double frame) const { return local_at(keyed, skeleton, 0, frame).orientation; }
    [[nodiscard]] double value(double frame) const { return values_at(keyed, skeleton, 0, frame)[0]; }

    /// In radians a frame, between two nearby moments.
    [[nodiscard]] Vec3 velocity(double from, double to) const {
        const Quat step = turn(to) * glm::conjugate(turn(from));
        return Vec3{step.x, step.y, step.z} * std::copysign(2.0, step.w) / (to - from);
    }
};

Quat about_z(double degrees) {
    return glm::angleAxis(glm::radians(degrees), Vec3{0, 0, 1});
}

OneJoint random_keys(const Joint& joint, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> angle(-3, 3);
    OneJoint made(joint);
    for (int key = 0, frame = 0; key < 12; ++key, frame += 1 + static_cast<int>(random() % 30)) {
        JointValues values{};
        std::generate_n(values.begin(), value_count(joint.kind), [&] { return angle(random); });
        made.key(frame, clamp_to_limits(made.skeleton[0], values));
    }
    return made;
}

TEST_CASE("keys at 0 and 21 degrees give 10.5 half way, with the second quaternion negated") {
    OneJoint joint(GENERATE(values({hinge, ball})));
    joint.key_turn(0, about_z(0));
    joint.key_turn(30, -about_z(21));
    CHECK_THAT(angle_between(joint.turn(15), about_z(10.5)), WithinAbs(0, 1e-12));
}

TEST_CASE("nothing moves between two equal keys before a third") {
    OneJoint joint(GENERATE(values({hinge, ball})));
    joint.key_turn(0, about_z(0));
    joint.key_turn(30, about_z(0));
    joint.key_turn(60, about_z(90));
    for (int frame = 0; frame <= 30; ++frame) {
        CHECK(angle_between(joint.turn(frame), about_z(0)) == 0);
    }
    CHECK_THAT(angle_between(joint.turn(45), about_z(45)), WithinAbs(0, 1e-12));
}

TEST_CASE("a ball takes the short way round, with or without ranges") {
    Joint limited = ball;
    limited.limits[1] = GENERATE(Range{}, Range{-1, 1});
    OneJoint joint(limited);
    joint.key(0, {0, 0, glm::radians(170.0)});
    joint.key(10, {0, 0, glm::radians(-170.0)});
    CHECK_THAT(angle_between(joint.turn(5), about_z(180)), WithinAbs(0, 1e-12));
}

TEST_CASE("a clip passes through its keys exactly, at any rate") {
    OneJoint joint = random_keys(GENERATE(values({hinge, ball, Joint{.kind = JointKind::free}})), 1);
    joint.keyed.rate = GENERATE(30.0, 23.976);
    const Clip clip = keyed_clip("clip", joint.keyed);
    for (const Keyframe& key : joint.keyed.keys) {
        Pose pose(1);
        sample(clip, joint.skeleton, key.frame / joint.keyed.rate, pose);
        CHECK(pose[0] == local_transform(joint.skeleton[0], key.pose->values[0]));
    }
}

TEST_CASE("a curve with dragged handles is the Bezier curve of its four control points") {
    OneJoint joint(GENERATE(values({hinge, ball})));
    joint.key(10, {0.2}, {{0, {.slope = {0.05}, .after = 0.8}}});
    joint.key(30, {1.0}, {{0, {.slope = {-0.1}, .before = 0.1}}});
    for (int step = 0; step <= 20; ++step) {
        std::array<glm::dvec2, 4> points{{{10, 0.2}, {26, 1.0}, {28, 1.2}, {30, 1.0}}};
        for (int level = 3; level > 0; --level) { // De Casteljau's construction.
            for (int index = 0; index < level; ++index) {
                points[index] = glm::mix(points[index], points[index + 1], step / 20.0);
            }
        }
        CHECK_THAT(joint.value(points[0].x), WithinAbs(points[0].y, 1e-10));
    }
}

TEST_CASE("automatic handles never overshoot, and keep a steady rise steady") {
    const OneJoint joint = random_keys(hinge, GENERATE(range(1U, 9U)));
    for (std::size_t key = 1; key < joint.keyed.keys.size(); ++key) {
        const int from = joint.keyed.keys[key - 1].frame;
        const int to = joint.keyed.keys[key].frame;
        for (int step = 4 * from; step < 4 * to; ++step) {
            const double change = joint.value((step + 1) / 4.0) - joint.value(step / 4.0);
            REQUIRE(change * (joint.value(to) - joint.value(from)) >= -1e-12);
        }
    }
    OneJoint steady(hinge);
    for (const int frame : {0, 10, 40, 45}) {
        steady.key(frame, {0.01 * frame});
    }
    CHECK_THAT(steady.value(17), WithinAbs(0.17, 1e-12));
}

TEST_CASE("a ball's angular velocity is continuous through its keys, also with handles taken over") {
    OneJoint joint = random_keys(ball, GENERATE(range(1U, 9U)));
    const OneJoint automatic = joint;
    double fastest = 0;
    for (std::size_t index = 0; index < joint.keyed.keys.size(); ++index) {
        const Keyframe key = joint.keyed.keys[index];
        const Vec3 before = automatic.velocity(key.frame - 1e-6, key.frame);
        CHECK_THAT(glm::distance(before, automatic.velocity(key.frame, key.frame + 1e-6)), WithinAbs(0, 1e-4));
        fastest = std::max(fastest, glm::length(before));
        joint.key(key.frame, key.pose->values[0], {{0, handles_at(joint.keyed, joint.skeleton, 0, index)}});
        CHECK_THAT(angle_between(joint.turn(key.frame + 0.5), automatic.turn(key.frame + 0.5)), WithinAbs(0, 1e-9));
    }
    CHECK(fastest > 0.01);
}

TEST_CASE("poses between keys stay within limits, whatever the handles") {
    Joint limited = GENERATE(values({hinge, ball, Joint{.kind = JointKind::ball, .cone = Cone{1, {-0.4, 0.4}}}}));
    limited.limits = {Range{-1, 0.5}, Range{-0.3, 1.2}, Range{0, 2.5}};
    OneJoint joint = random_keys(limited, 3);
    const Keyframe third = joint.keyed.keys[2];
    joint.key(third.frame, third.pose->values[0], {{0, {.slope = {2, -2, 2}}}});
    for (int frame = 0; frame < joint.keyed.keys.back().frame; ++frame) {
        const Quat turn = joint.turn(frame);
        REQUIRE(angle_between(clamp_to_limits(limited, Transform{.orientation = turn}).orientation, turn) < 1e-9);
    }
}

} // namespace
} // namespace marionette
