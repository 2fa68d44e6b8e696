#include "tests/ik/body/poses.hpp"
#include "tests/support/catch.hpp"

#include <marionette/avatar.hpp>

namespace marionette {
namespace {

constexpr double bone_m = 0.1;

/// Bones along +X from a root that is moved. The last joint is only a tip.
struct Strand {
    Skeleton skeleton;
    Vrm vrm{.springs = {{}}};
    std::optional<SpringBones> springs;
    std::vector<glm::dmat4> frames;

    explicit Strand(int bones, SpringJoint settings) {
        skeleton.add({});
        settings.tail = bone_m * x_axis;
        for (int bone = 0; bone <= bones; ++bone) {
            settings.joint = skeleton.add({.parent = bone, .origin = {bone == 0 ? Vec3(0) : settings.tail}});
            if (bone < bones) {
                vrm.springs[0].joints.push_back(settings);
            }
        }
    }

    /// Gives the tip's place in the root's frame.
    Vec3 step(const Transform& root, double seconds) {
        if (!springs) {
            springs.emplace(skeleton, vrm);
        }
        Pose pose = rest_pose(skeleton);
        pose[0] = root;
        frames = world_matrices(skeleton, pose);
        springs->step(frames, {.scale = root.scale}, seconds);
        springs->apply(frames);
        return glm::inverse(frames[0]) * frames.back()[3];
    }

    Vec3 settle(const Transform& root = {}) {
        for (int frame = 0; frame < 900; ++frame) {
            step(root, frame_s);
        }
        return step(root, frame_s);
    }
};

const SpringJoint hair{.stiffness = 0.7, .drag = 0.3, .gravity = {0, -0.4, 0}};

Transform shaken(double time, double scale = 1) {
    return {scale * Vec3{0, 0.05 * std::sin(9 * time), 0.1 * (1 - std::cos(6 * time))},
            turn(30 * std::sin(4 * time), y_axis), Vec3(scale)};
}

} // namespace

TEST_CASE("at 60 frames a second, springs follow the specification's steps, one frame behind") {
    Strand strand(2, hair);
    std::array<Vec3, 2> tails{bone_m * x_axis, 2 * bone_m * x_axis};
    std::array<Vec3, 2> last_tails = tails;
    strand.step(shaken(0), 0);
    Vec3 expected = tails[1];
    for (int frame = 1; frame < 120; ++frame) {
        const Rigid root = shaken(frame / 60.0).rigid();
        REQUIRE(glm::distance(strand.step(shaken(frame / 60.0), 1.0 / 60), expected) < 1e-7);
        Rigid joint = root;
        for (std::size_t bone = 0; bone < tails.size(); ++bone) {
            const Vec3 axis = joint.orientation * x_axis;
            const Vec3 next = tails[bone] + (tails[bone] - last_tails[bone]) * (1 - hair.drag) +
                              (hair.stiffness * axis + hair.gravity) / 60.0;
            last_tails[bone] =
                std::exchange(tails[bone], joint.position + bone_m * glm::normalize(next - joint.position));
            joint = {tails[bone], shortest_arc(axis, tails[bone] - joint.position) * joint.orientation};
        }
        expected = inverse(root) * tails[1];
    }
}

TEST_CASE("a spring comes to rest where stiffness and gravity balance") {
    CHECK(glm::distance(Strand(1, hair).settle(), bone_m * glm::normalize(Vec3{0.7, -0.4, 0})) < 1e-6);
}

TEST_CASE("springs swing alike at any frame rate and any scale") {
    const int rate = GENERATE(30, 90, 144, 500);
    const double scale = GENERATE(0.01, 1.0, 40.0);
    const auto tips = [](int frames_a_second, double size) {
        Strand strand(3, hair);
        std::vector<Vec3> places;
        for (int frame = 0; frame <= 3 * frames_a_second; ++frame) {
            const Vec3 tip = strand.step(shaken(1.0 * frame / frames_a_second, size), 1.0 / frames_a_second);
            if (frame % (frames_a_second / 2) == 0) {
                places.push_back(tip);
            }
        }
        return places;
    };
    const std::vector<Vec3> expected = tips(60, 1);
    const std::vector<Vec3> found = tips(rate, scale);
    REQUIRE(glm::distance(expected[1], expected[2]) > 0.05);
    for (std::size_t index = 0; index < expected.size(); ++index) {
        CHECK(glm::distance(found[index], expected[index]) < 0.003);
    }
}

TEST_CASE("a spring rests on a sphere or a capsule, at any scale") {
    const Transform root{.scale = Vec3(GENERATE(1.0, 0.2))};
    Strand strand(1, {.stiffness = 0, .gravity = {0, -1, 0}, .hit_radius = 0.01});
    strand.vrm.colliders = {GENERATE(SpringCollider{0, {0.06, -0.08, 0}, 0.03},
                                     SpringCollider{0, {0.06, -0.08, -1}, 0.03, Vec3{0.06, -0.08, 2}})};
    strand.vrm.springs[0].colliders = {0};
    const Vec3 tip = strand.settle(root);
    CHECK_THAT(glm::distance(tip, Vec3{0.06, -0.08, 0}), WithinAbs(0.04, 0.002));
    CHECK_THAT(glm::length(tip), WithinAbs(bone_m, 1e-9));
}

TEST_CASE("the motion of a spring's centre sets nothing swinging") {
    Strand strand(3, {.drag = 0.1});
    strand.vrm.springs[0].centre = 0;
    for (int frame = 0; frame < 100; ++frame) {
        REQUIRE(glm::distance(strand.step(shaken(frame * frame_s), frame_s), 3 * bone_m * x_axis) < 1e-6);
    }
}

TEST_CASE("a teleport, an about-turn, a pause or a bad frame leaves springs hanging as they were") {
    Strand strand(3, hair);
    const Vec3 hanging = strand.settle();
    const auto stays_after = [&](const Transform& root, double seconds) {
        double farthest = glm::distance(strand.step(root, seconds), hanging);
        for (int frame = 0; frame < 30; ++frame) {
            farthest = std::max(farthest, glm::distance(strand.step(root, frame_s), hanging));
        }
        return farthest < 1e-4;
    };
    CHECK(stays_after({{5, 0, -3}}, frame_s));
    CHECK(stays_after({{5, 0, -3}, turn(180, y_axis)}, frame_s));
    CHECK(stays_after({{5.5, 0, -3}, turn(170, y_axis)}, 3600));
    strand.springs->skip_motion();
    CHECK(stays_after({{5.5, 0, -3.1}, turn(170, y_axis)}, frame_s));
    strand.step({Vec3(std::nan(""))}, std::nan(""));
    strand.step({.scale = Vec3(0)}, 0.1);
    strand.step({.scale = Vec3(0)}, 0.1);
    CHECK(glm::distance(strand.settle(), hanging) < 1e-4);
}

} // namespace marionette
