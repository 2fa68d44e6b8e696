#include "app/sandbox/user/stature.hpp"

#include "app/sandbox/user/grabber.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr double least_rise_m = 0.3; // More than standing on tiptoe, and less than from a desk to a seated head.
constexpr double most_sway_m = 0.1;
constexpr double staying_s = 1;
constexpr double settling_s = 5; // People put a headset on stooping, and then straighten up.

} // namespace

bool Stature::has_changed(const Input& input, double dt) {
    const bool put_on = !std::exchange(was_worn_, input.worn) && input.worn;
    seconds_settling_ = put_on ? settling_s : seconds_settling_ - dt;
    is_due_ |= put_on || input.recentred;
    if (!input.head_tracked) {
        return false;
    }
    const double height = input.head.position.y;
    if (!height_ || input.space_moved) {
        height_ = height;
    }
    if (std::abs(height - resting_height_) > most_sway_m) {
        resting_height_ = height;
        seconds_resting_ = 0;
    } else {
        seconds_resting_ += dt;
    }
    // Placing the scene again would take away what a hand holds, so a rise waits until it has let go.
    const bool is_holding =
        std::ranges::any_of(input.hands, [](const HandInput& hand) { return is_pressed(hand.buttons.squeeze, true); });
    const double least_rise = seconds_settling_ > 0 ? most_sway_m : least_rise_m;
    is_due_ |= input.worn && height > *height_ + least_rise && seconds_resting_ > staying_s && !is_holding;
    if (is_due_) {
        height_ = height;
    }
    return std::exchange(is_due_, false);
}

} // namespace marionette::sandbox
