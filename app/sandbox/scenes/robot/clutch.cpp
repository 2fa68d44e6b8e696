#include "app/sandbox/scenes/robot/clutch.hpp"

namespace marionette::sandbox::robot {

void Clutch::follow(const Rigid& grip, float trigger, double scale, const Rigid& tool, double closure) {
    const Rigid before = last_grip_.value_or(grip);
    const Rigid from = target_.value_or(tool);
    target_ = {from.position + scale * (grip.position - before.position),
               glm::normalize(grip.orientation * glm::conjugate(before.orientation) * from.orientation)};
    last_grip_ = grip;
    nudge_left_s_ = 0;

    // A gripper keeps its hold until the trigger is pulled as far again. Not every trigger reaches 1.
    constexpr double slack = 0.05;
    if (closure_ || (trigger > 0 && trigger >= closure - slack)) {
        closure_ = trigger;
    }
}

void Clutch::nudge(const Vec3& offset, const Rigid& tool) {
    constexpr double patience_s = 4;
    target_ = Rigid{offset} * target_.value_or(tool);
    nudge_left_s_ = patience_s;
}

void Clutch::idle(double dt) {
    nudge_left_s_ -= dt;
    if (last_grip_ || nudge_left_s_ <= 0) {
        stop();
    }
}

} // namespace marionette::sandbox::robot
