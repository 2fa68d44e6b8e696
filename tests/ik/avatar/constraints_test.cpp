#include "tests/ik/body/poses.hpp"
#include "tests/support/catch.hpp"

#include <marionette/avatar.hpp>

namespace marionette {
namespace {

enum : std::uint8_t { root, source, source_tip, driven, driven_tip, second };

struct Arm {
    Skeleton skeleton;
    Pose pose;

    explicit Arm(const Quat& source_rest = turn(0, x_axis), const Quat& driven_rest = turn(0, x_axis)) {
        skeleton.add({.origin = {{1, 2, 3}, turn(40, y_axis), Vec3(3)}});
        skeleton.add({.parent = root, .origin = {.orientation = source_rest}});
        skeleton.add({.parent = source, .origin = {x_axis}});
        skeleton.add({.parent = root, .origin = {.orientation = driven_rest}});
        skeleton.add({.parent = driven, .origin = {x_axis}});
        skeleton.add({.parent = root});
        pose = rest_pose(skeleton);
    }

    [[nodiscard]] std::vector<glm::dmat4> with(std::vector<NodeConstraint> rules,
                                               std::span<const int> held = {}) const {
        std::vector<glm::dmat4> frames = world_matrices(skeleton, pose);
        NodeConstraints(skeleton, {.constraints = std::move(rules)}, held).apply(frames);
        return frames;
    }

    [[nodiscard]] double error(std::span<const glm::dmat4> frames, int joint, const Quat& expected) const {
        return angle_between(local_orientation(skeleton, frames, joint), expected);
    }
};

} // namespace

TEST_CASE("a rotation constraint copies the source's turn from rest, in each joint's own frame") {
    Arm arm(turn(90, z_axis), turn(30, y_axis));
    arm.pose[source].orientation *= turn(80, x_axis);
    const double weight = GENERATE(1.0, 0.25);
    const auto frames = arm.with({{ConstraintKind::rotation, driven, source, x_axis, weight}});
    CHECK(arm.error(frames, driven, turn(30, y_axis) * turn(80 * weight, x_axis)) < 1e-5);
}

TEST_CASE("a roll constraint takes the twist about its axis and none of the swing") {
    Arm arm(turn(90, z_axis)); // So the source's -Y is the driven joint's X.
    arm.pose[source].orientation *= turn(50, z_axis) * turn(-60, y_axis);
    CHECK(arm.error(arm.with({{ConstraintKind::roll, driven, source, x_axis, 0.5}}), driven, turn(30, x_axis)) < 1e-5);
}

TEST_CASE("an aim constraint points its axis at the source by the least turn, and its children go along") {
    Arm arm;
    arm.pose[source].orientation = turn(-70, z_axis) * turn(45, x_axis);
    const auto frames = arm.with({{ConstraintKind::aim, driven, source_tip, x_axis}});
    CHECK(arm.error(frames, driven, turn(-70, z_axis)) < 1e-5);
    CHECK(glm::distance(frames[driven_tip][3], frames[source_tip][3]) < 1e-5);
    CHECK(arm.error(arm.with({{ConstraintKind::aim, driven, source_tip, -y_axis, 0.5}}), driven, turn(10, z_axis)) <
          1e-5);
}

TEST_CASE("constraints wait for their sources, survive a circle, and leave held joints alone") {
    Arm arm;
    arm.pose[source].orientation = turn(35, y_axis);
    const NodeConstraint first{ConstraintKind::rotation, driven, source};
    CHECK(arm.error(arm.with({{ConstraintKind::rotation, second, driven}, first}), second, turn(35, y_axis)) < 1e-5);
    const auto circle = arm.with({first, {ConstraintKind::rotation, source, driven}});
    CHECK(arm.error(circle, driven, local_orientation(arm.skeleton, circle, source)) < 1e-5);
    CHECK(arm.error(arm.with({first}, std::array{int{driven_tip}}), driven, turn(0, y_axis)) < 1e-5);
    CHECK_THROWS_AS(arm.with({{ConstraintKind::aim, driven, 99}}), std::invalid_argument);
}

} // namespace marionette
