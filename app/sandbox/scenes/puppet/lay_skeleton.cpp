#include "app/sandbox/scenes/puppet/lay_skeleton.hpp"

namespace marionette::sandbox::puppet {
namespace {

Range degrees(double from, double to) {
    return {glm::radians(std::min(from, to)), glm::radians(std::max(from, to))};
}

Quat turned(double x, double y, double z) {
    return euler_rotation(glm::radians(Vec3{x, y, z}));
}

/// Sets the rest values that turn the joint so in its parent's frame.
Joint resting(Joint joint, const Quat& turn) {
    joint.rest = values_of(joint, {joint.origin.position, turn});
    return joint;
}

Joint ball(std::string name, int parent, const Vec3& offset, const EulerRanges& limits) {
    return {.name = std::move(name), .parent = parent, .kind = JointKind::ball, .origin = {offset}, .limits = limits};
}

/// It never quite straightens, as a straight limb would have no side to bend to.
Joint hinge(std::string name, int parent, double below, const Vec3& axis, double rest_degrees) {
    return {.name = std::move(name),
            .parent = parent,
            .kind = JointKind::hinge,
            .origin = {{0, -below, 0}},
            .axis = axis,
            .limits = {degrees(5, 148)},
            .rest = {glm::radians(rest_degrees)}};
}

/// `out` is 1 for the left, and -1 for the right.
void add_arm(Skeleton& skeleton, const std::string& side, double out, int chest) {
    // A shoulder's range is a wide cone, whose middle lies out to the side and forward.
    const Vec3 down{0, -1, 0};
    const Joint shoulder{.name = side + "UpperArm",
                         .parent = chest,
                         .kind = JointKind::ball,
                         .origin = {{0.19 * out, 0.225, 0}, shortest_arc(down, {0.82 * out, -0.12, 0.5})},
                         .axis = down,
                         .cone = Cone{glm::radians(105.0), degrees(-95, 95)}};
    const int upper = skeleton.add(resting(shoulder, turned(4, 0, 19 * out)));
    const int lower = skeleton.add(hinge(side + "LowerArm", upper, upper_arm_length, {-1, 0, 0}, 24));
    // The wrist's twist stands for the forearm's.
    skeleton.add({.name = side + "Hand",
                  .parent = lower,
                  .kind = JointKind::ball,
                  .origin = {{0, -forearm_length, 0}},
                  .axis = down,
                  .cone = Cone{glm::radians(70.0), degrees(-90, 90)}});
}

void add_leg(Skeleton& skeleton, const std::string& side, double out, int hips) {
    constexpr double knee_degrees = 12;
    constexpr double toe_out_degrees = 10;
    const Quat thigh = turned(-knee_degrees / 2, toe_out_degrees * out, 4 * out);
    // With more room to turn inward, the knees would knock together in a deep crouch.
    const EulerRanges hip{degrees(-125, 25), degrees(-6 * out, 50 * out), degrees(-20 * out, 55 * out)};
    const int upper = skeleton.add(resting(ball(side + "UpperLeg", hips, {0.092 * out, -0.06, 0}, hip), thigh));
    const int lower = skeleton.add(hinge(side + "LowerLeg", upper, thigh_length, {1, 0, 0}, knee_degrees));
    const Quat flat = glm::conjugate(thigh * turned(knee_degrees, 0, 0)) * turned(0, toe_out_degrees * out, 0);
    const EulerRanges ankle{degrees(-38, 50), degrees(-15, 15), degrees(-25, 25)};
    skeleton.add(resting(ball(side + "Foot", lower, {0, -shin_length, 0}, ankle), flat));
}

Skeleton with_hips_at(double height) {
    Skeleton skeleton;
    const int hips = skeleton.add({.name = "hips", .kind = JointKind::free, .origin = {{0, height, 0}}});
    const int spine =
        skeleton.add(ball("spine", hips, {0, 0.085, 0}, {degrees(-20, 45), degrees(-20, 20), degrees(-22, 22)}));
    const int chest =
        skeleton.add(ball("chest", spine, {0, 0.095, 0}, {degrees(-18, 35), degrees(-30, 30), degrees(-20, 20)}));
    const int neck =
        skeleton.add(ball("neck", chest, {0, 0.285, 0}, {degrees(-30, 35), degrees(-35, 35), degrees(-25, 25)}));
    skeleton.add(ball("head", neck, {0, 0.075, 0}, {degrees(-30, 25), degrees(-45, 45), degrees(-18, 18)}));
    add_arm(skeleton, "left", 1, chest);
    add_arm(skeleton, "right", -1, chest);
    add_leg(skeleton, "left", 1, hips);
    add_leg(skeleton, "right", -1, hips);
    return skeleton;
}

} // namespace

Skeleton make_lay_skeleton() {
    const Skeleton hanging = with_hips_at(0);
    const double ankle_y = world_matrices(hanging, rest_pose(hanging)).back()[3].y;
    return with_hips_at(ankle_height - ankle_y);
}

} // namespace marionette::sandbox::puppet
