#include "ik/body/footwork.hpp"

#include <algorithm>

namespace marionette::ik {
namespace {

constexpr double farthest_planted_m = 0.15;
constexpr double max_planted_turn_rad = glm::radians(40.0);
constexpr double teleport_m = 1.5;
constexpr double slow_stride_s = 0.34;
constexpr double lift_m = 0.06;
constexpr double velocity_lag_s = 0.12;
constexpr double fastest_followed = 2.5; // Metres a second.

/// How far the foot is from its target. Above 1, it must take a step.
double displacement(const Rigid& foot, const Rigid& target) {
    return std::max(glm::distance(foot.position, target.position) / farthest_planted_m,
                    angle_between(foot.orientation, target.orientation) / max_planted_turn_rad);
}

} // namespace

const std::array<Rigid, 2>& Footwork::step(const std::array<Rigid, 2>& targets, double seconds) {
    const Vec3 middle = (targets[0].position + targets[1].position) / 2.0;
    if (!last_middle_ || glm::distance(feet_[0].position, targets[0].position) > teleport_m) {
        *this = {};
        feet_ = targets;
    } else if (seconds > 0) {
        velocity_ = glm::mix(velocity_, (middle - *last_middle_) / seconds, 1 - std::exp(-seconds / velocity_lag_s));
        velocity_ *= std::min(1.0, fastest_followed / glm::length(velocity_));
    }
    last_middle_ = middle;

    if (!stride_) {
        const std::size_t side = displacement(feet_[0], targets[0]) > displacement(feet_[1], targets[1]) ? 0 : 1;
        if (displacement(feet_[side], targets[side]) <= 1) {
            return feet_;
        }
        stride_ = {side, feet_[side]};
    }
    // Steps get quicker with speed, and each lands as far ahead of the body as the other foot will fall behind.
    const double duration = slow_stride_s / (1 + 0.25 * glm::length(velocity_));
    const double done = stride_->done = std::min(stride_->done + seconds / duration, 1.0);
    const Rigid& target = targets[stride_->side];
    const Rigid landing{target.position + velocity_ * duration * (1.5 - done), target.orientation};
    feet_[stride_->side] = blend(stride_->from, landing, glm::smoothstep(0.0, 1.0, done));
    feet_[stride_->side].position.y += lift_m * 4 * done * (1 - done);
    if (done == 1) {
        stride_.reset();
    }
    return feet_;
}

} // namespace marionette::ik
