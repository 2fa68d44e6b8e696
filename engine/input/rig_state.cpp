#include "engine/input/rig_state.hpp"

namespace marionette::inline input {
namespace {

Quat pitched(double degrees) {
    return glm::angleAxis(glm::radians(degrees), Vec3{1, 0, 0});
}

} // namespace

RigState standing_rig() {
    RigState rig;
    rig.head.position = {0, 1.6, 0};
    rig.hands[left].grip = {{-0.21, 1.32, -0.38}, pitched(100)};
    rig.hands[right].grip = {{0.21, 1.32, -0.38}, pitched(100)};
    return rig;
}

} // namespace marionette::inline input
