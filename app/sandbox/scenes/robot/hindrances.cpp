#include "app/sandbox/scenes/robot/hindrances.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::sandbox::robot {
namespace {

constexpr double near_limit_share = 0.05;
constexpr HapticPulse tick{0.8F, 0.04};
constexpr double pulse_period_s = 0.08;
constexpr double strongest_at_m = 0.15;
constexpr double prompt_after_s = 0.5;
constexpr double forget_after_s = 0.25; // So that sliding on and off something is one event.

} // namespace

Hindrances::Hindrances(const Steering& steering) : steering_(steering), arms_(steering.targets.size()) {
    near_limit_.reserve(steering.values().size());
    for (const Joint& joint : steering.skeleton().joints()) {
        limit_prompts_.push_back(joint.name + " is at its limit");
    }
}

void Hindrances::step(std::span<const Target> targets, double dt, Haptics& haptics) {
    prompt_ = {};
    for (std::size_t index = 0; index < arms_.size(); ++index) {
        Arm& arm = arms_[index];
        const ToolStatus status = steering_.status(index);
        const std::string_view cause = cause_of(status);
        std::optional<HapticPulse> pulse =
            watch_limits(steering_.robot().arms[index]) ? std::optional(tick) : std::nullopt;
        arm.free_s = cause.empty() ? arm.free_s + dt : 0;
        if (arm.free_s > forget_after_s) {
            arm = {.free_s = arm.free_s};
        } else if (!cause.empty()) {
            // A knock when it meets something, and then a buzz that grows as the hand pushes on.
            if (arm.held_back_s >= arm.next_pulse_s && !pulse) {
                const double push = std::min((status.position_error + 0.1 * status.angle_error) / strongest_at_m, 1.0);
                pulse = arm.held_back_s == 0 ? tick : HapticPulse{static_cast<float>(0.1 + 0.4 * push), pulse_period_s};
                arm.next_pulse_s = arm.held_back_s + pulse_period_s;
            }
            arm.held_back_s += dt;
            arm.cause = cause;
        }
        if (const std::optional<std::size_t> hand = targets[index].held_by; hand && pulse) {
            haptics[*hand] = *pulse;
        }
        // An arm that moves by itself is announced at once.
        if (arm.held_back_s > prompt_after_s || status.hindrance == Hindrance::unwinding) {
            prompt_ = arm.cause;
        }
    }
}

bool Hindrances::watch_limits(const RobotArm& arm) {
    bool has_arrived = false;
    for (const int joint : arm.joints) {
        const Range& range = steering_.skeleton()[joint].limits[0];
        const double value = steering_.values()[joint];
        const bool near = std::isfinite(range.width()) && range.width() > 0 &&
                          std::min(value - range.min, range.max - value) < near_limit_share * range.width();
        if (!near) {
            std::erase(near_limit_, joint);
        } else if (!is_near_limit(joint)) {
            near_limit_.push_back(joint);
            has_arrived = true;
        }
    }
    return has_arrived;
}

std::string_view Hindrances::cause_of(const ToolStatus& status) const {
    switch (status.hindrance) {
    case Hindrance::reach:
        return "The arm cannot reach that";
    case Hindrance::joint_limit:
        return limit_prompts_[status.joint];
    case Hindrance::collision:
        return "The robot is in its own way";
    case Hindrance::plane:
        return "The table is in the way";
    case Hindrance::unwinding:
        return "Going round another way. Let go to stop it";
    default:
        return {};
    }
}

} // namespace marionette::sandbox::robot
