#include "app/sandbox/user/tracked_device.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr double let_go_after_s = 1;
constexpr float relaxed_squeeze = 0.3F;
constexpr double return_speed = 1.2; // Metres a second, on average.
constexpr double shortest_return_s = 0.2;
constexpr double longest_return_s = 0.45; // A game that waits this out has `hand_returns_s`.

} // namespace

void TrackedDevice::step(const std::optional<Rigid>& pose, bool estimated, const Buttons& buttons, const Input& frame,
                         double dt) {
    const bool was_estimated = seconds_estimated_.has_value();
    seconds_estimated_ = estimated && tracked_ ? std::optional(seconds_estimated_.value_or(0) + dt) : std::nullopt;
    const bool is_known = pose && (!estimated || (seconds_estimated_ && *seconds_estimated_ <= longest_estimate_s));
    // The first frame after an absence counts as lost, so that the device eases to where it now is.
    const bool was_tracked = std::exchange(tracked_, is_known && frame.focused && !frame.user_returned);
    user_was_away_ |= frame.user_returned;
    if (frame.focused) {
        step_buttons(buttons, dt);
    }
    if (frame.space_moved) {
        shown_.reset();
        easing_left_s_ = 0;
    }
    if (tracked_) {
        pose_ = *pose;
        ease_back(!was_tracked || (was_estimated && !estimated), std::clamp(dt, 0.0, longest_step_s));
    }
}

void TrackedDevice::step_buttons(const Buttons& buttons, double dt) {
    seconds_lost_ = tracked_ ? 0 : seconds_lost_ + dt;
    if (std::exchange(user_was_away_, false) || seconds_lost_ > let_go_after_s) {
        let_go_ = true;
    } else if (tracked_ && buttons.squeeze < relaxed_squeeze) {
        let_go_ = false;
    }
    buttons_ = buttons;
    buttons_.squeeze = let_go_ ? 0 : buttons.squeeze;
}

void TrackedDevice::ease_back(bool just_found, double dt) {
    if (just_found && shown_) {
        gap_ = {shown_->position - pose_.position, shown_->orientation * glm::conjugate(pose_.orientation)};
        easing_total_s_ = std::clamp(glm::length(gap_.position) / return_speed, shortest_return_s, longest_return_s);
        easing_left_s_ = easing_total_s_; // This frame's `dt` does not count: after a stopped session, it is long.
    } else {
        easing_left_s_ = std::max(easing_left_s_ - dt, 0.0);
    }
    shown_ = pose_;
    if (easing_left_s_ > 0) {
        // Only the gap is eased, so the device's own motion shows at once.
        const Rigid gap = blend({}, gap_, glm::smoothstep(0.0, easing_total_s_, easing_left_s_));
        shown_ = {pose_.position + gap.position, gap.orientation * pose_.orientation};
    }
}

} // namespace marionette::sandbox
