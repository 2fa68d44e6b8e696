#include "engine/input/rig_state.hpp"

namespace marionette::inline input {
namespace {

Quat pitched(double degrees) {
    return glm::angleAxis(glm::radians(degrees), Vec3{1, 0, 0});
}

} // namespace

BodyInput body_input(const RigState& rig, const Profile& profile) {
    BodyInput input{.head = rig.head, .trackers = by_role(rig.trackers, profile)};
    for (const std::size_t side : both_sides) {
        input.grips[side] = rig.hands[side].tracked ? std::optional(rig.hands[side].grip) : std::nullopt;
    }
    return input;
}

RigState standing_rig() {
    RigState rig;
    rig.head.position = {0, 1.6, 0};
    rig.hands[left].grip = {{-0.21, 1.32, -0.38}, pitched(100)};
    rig.hands[right].grip = {{0.21, 1.32, -0.38}, pitched(100)};
    return rig;
}

} // namespace marionette::inline input
