#include "engine/xr/grip_guard.hpp"

#include <utility>

namespace marionette::xr {
namespace {

constexpr double patience_s = 1;
constexpr float relaxed_squeeze = 0.3F;

} // namespace

Buttons GripGuard::filter(const HandInput& hand, double dt) {
    seconds_unseen_ = hand.tracked ? 0 : seconds_unseen_ + dt;
    if (std::exchange(absent_, false) || seconds_unseen_ > patience_s) {
        opened_ = true;
    } else if (hand.tracked && hand.buttons.squeeze < relaxed_squeeze) {
        opened_ = false;
    }
    Buttons buttons = hand.buttons;
    if (opened_) {
        buttons.squeeze = 0;
    }
    return buttons;
}

} // namespace marionette::xr
