#include "app/sandbox/steady_hand.hpp"

#include <algorithm>

namespace marionette::sandbox {
namespace {

constexpr double return_speed = 1.2; // Metres a second, on average.
constexpr double shortest_return_s = 0.2;
constexpr double longest_return_s = 0.45;

} // namespace

Rigid SteadyHand::step(const HandInput& hand, const Rigid& resting, double dt) {
    if (!hand.tracked) {
        lost_ = true;
        return shown_.value_or(resting);
    }
    if (lost_ && shown_) {
        gap_ = {shown_->position - hand.grip.position, shown_->orientation * glm::conjugate(hand.grip.orientation)};
        easing_total_ = std::clamp(glm::length(gap_.position) / return_speed, shortest_return_s, longest_return_s);
        easing_left_ = easing_total_; // This frame's `dt` does not count: after a stopped session, it is long.
    } else {
        easing_left_ = std::max(easing_left_ - dt, 0.0);
    }
    lost_ = false;
    Rigid pose = hand.grip;
    if (easing_left_ > 0) {
        // The gap closes while the hand's own motion shows at once.
        const Rigid gap = blend({}, gap_, glm::smoothstep(0.0, easing_total_, easing_left_));
        pose = {pose.position + gap.position, gap.orientation * pose.orientation};
    }
    shown_ = pose;
    return pose;
}

} // namespace marionette::sandbox
