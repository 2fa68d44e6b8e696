#include "ik/skeleton/limits.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace ik;

TEST_CASE("forward kinematics scales, turns and moves each child") {
    Skeleton skeleton;
    skeleton.add({.kind = JointKind::hinge,
                  .origin = {.position = {1, 0, 0}, .scale = Vec3{2}},
                  .axis = {0, 0, 5},
                  .rest = {half_turn / 2}});
    skeleton.add({.parent = 0, .kind = JointKind::slider, .origin = {.position = {1, 0, 0}}, .rest = {0.5}});
    CHECK(glm::distance(in_world(skeleton, rest_pose(skeleton))[1].position, {1, 3, 0}) < 1e-14);
}

TEST_CASE("Euler angles turn about X first") {
    CHECK(glm::distance(euler_rotation({half_turn / 2, 0, half_turn / 2}) * Vec3{0, 0, 1}, {1, 0, 0}) < 1e-14);
}

TEST_CASE("made-up names leave every joint's own name alone") {
    const Skeleton skeleton({{.name = "arm"}, {.name = "arm"}, {}, {.name = "arm_2"}});
    CHECK(skeleton[1].name == "arm_3");
    CHECK(skeleton[2].name == "joint_2");
    CHECK(skeleton.find("arm") == 0);
    CHECK(skeleton.find("arm_2") == 3);
    CHECK(!skeleton.find("leg"));
}

TEST_CASE("a skeleton refuses a mimic of nothing or of a mimic, and a cone that allows nothing") {
    const Joint hinge{.kind = JointKind::hinge, .rest = {0.25}};
    const auto mimic_of = [](int source) { return Joint{.kind = JointKind::hinge, .mimic = Mimic{source, 2}}; };
    for (const int source : {no_joint, 0, 2}) {
        CHECK_THROWS_AS(Skeleton({mimic_of(source), hinge}), std::invalid_argument);
    }
    CHECK_THROWS_AS(Skeleton().add(mimic_of(1)), std::invalid_argument);
    CHECK_THROWS_AS(Skeleton().add({.cone = Cone{-1}}), std::invalid_argument);
    CHECK_THROWS_AS(Skeleton().add({.cone = Cone{1, {1, -1}}}), std::invalid_argument);
    const Skeleton source_last({mimic_of(1), hinge});
    CHECK_THAT(angle_between(rest_pose(source_last)[0].orientation, Rigid{}.orientation), WithinAbs(0.5, 1e-12));
}

TEST_CASE("values within limits read back from their transform, which clamping leaves alone") {
    Random random;
    const Skeleton skeleton = random.tree(2000);
    double worst = 0;
    int changed = 0;
    for (const Joint& joint : skeleton.joints()) {
        const JointValues values = random.values(joint);
        const Transform local = local_transform(joint, values);
        const JointValues back = values_of(joint, local, values);
        for (std::size_t slot = 0; slot < values.size(); ++slot) {
            worst = std::max(worst, std::abs(back[slot] - values[slot]));
        }
        changed += clamp_to_limits(joint, local) == local ? 0 : 1;
    }
    CHECK(worst < 1e-9);
    CHECK(changed == 0);
}

TEST_CASE("a ball with two locked axes reads back through gimbal lock and past a half turn") {
    const Joint joint = ball({Range{0.3, 0.3}, Range{1, 5}, locked_axis});
    const double angle = GENERATE(1.2, half_turn / 2, half_turn / 2 + 1e-9, 2.5, half_turn, 1.5 * half_turn, 5.0);
    const JointValues values = values_of(joint, local_transform(joint, {0.3, angle, 0}));
    CHECK(values[0] == 0.3);
    CHECK_THAT(values[1], WithinAbs(angle, 1e-12));
    CHECK(values[2] == 0);
}

TEST_CASE("a hinge with a range of two turns remembers which one it is on") {
    const Joint joint = hinge({0, 0, 1}, {-full_turn, full_turn});
    const double angle = GENERATE(-6.0, -4.0, 0.5, 4.0, 6.0);
    CHECK_THAT(values_of(joint, local_transform(joint, {angle}))[0], WithinAbs(angle, 1e-12));
}

TEST_CASE("an angle outside its range goes to the end that is nearer round the circle") {
    CHECK(nearest_angle({0.5, 2}, 0, 0) == 0.5);
    CHECK(nearest_angle({0.5, 2}, -3, 0) == 2);
    CHECK_THAT(nearest_angle({3, 4}, -3, 0), WithinAbs(full_turn - 3, 1e-14));
}

TEST_CASE("a cone bounds swing and twist apart") {
    const Vec3 up{0, 1, 0};
    const Joint joint{.kind = JointKind::ball, .axis = up, .cone = Cone{0.5, {-0.2, 0.2}}};
    const Quat wild = glm::angleAxis(1.0, Vec3{0, 0, 1}) * glm::angleAxis(-1.0, up);
    const Quat expected = glm::angleAxis(0.5, Vec3{0, 0, 1}) * glm::angleAxis(-0.2, up);
    CHECK(angle_between(clamp_to_limits(joint, Transform{.orientation = wild}).orientation, expected) < 1e-12);
}

} // namespace marionette
