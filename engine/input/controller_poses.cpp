#include "engine/input/controller_poses.hpp"

#include "ik/body/sides.hpp"

#include <marionette/body.hpp>

namespace marionette::inline input {
namespace {

Quat pitched(double degrees) {
    return glm::angleAxis(glm::radians(degrees), Vec3{1, 0, 0});
}

/// The palm of a right hand whose fingers are turned that far from the grip's -Y toward its -Z.
Rigid palm_of_hand(const Vec3& wrist, double degrees) {
    return Rigid{wrist, pitched(degrees)} * inverse(hand_from_palm({}));
}

ControllerPoses right_controller(ControllerKind kind) {
    switch (kind) {
    case ControllerKind::touch:
        return {{{0, -0.0673, -0.0735}, pitched(-60)}, {{0.01, 0.013, 0.0075}, pitched(-70)}};
    case ControllerKind::index: {
        const Quat forward = glm::normalize(Quat{0.89, -0.46, 0.02, 0.01});
        return {{{-0.002, -0.029, -0.106}, forward}, {{0.015, 0, 0.001}, forward}};
    }
    case ControllerKind::vive:
        return {{}, palm_of_hand({0.034, 0.053, 0.068}, 54)};
    default:
        const double tilt = kind == ControllerKind::other ? 30 : 0;
        return {{{0, -0.05, -0.03}, pitched(-60)}, palm_of_hand(pitched(tilt) * wrist_in_right_grip, tilt)};
    }
}

} // namespace

ControllerPoses controller_poses(ControllerKind kind, std::size_t side) {
    const auto [aim, palm] = right_controller(kind);
    return {ik::as_right(side, aim), ik::as_right(side, palm)};
}

} // namespace marionette::inline input
