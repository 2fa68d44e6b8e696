#pragma once

#include "app/sandbox/user/grabber.hpp"

#include <utility>

namespace marionette::sandbox {

/// A pull of the trigger that is no part of a grab. A bare hand's pinch and a simple controller's one button press the
/// trigger and the squeeze together, and so do people who make a fist.
class TriggerClick {
public:
    /// True as the trigger is let go, if the squeeze has not changed since just before it was pulled, and it has not
    /// pressed the panel meanwhile.
    bool step(const HandInput& hand, bool on_panel, double dt) {
        constexpr double together_s = 0.15;
        const bool was_squeezing = std::exchange(squeezing_, is_pressed(hand.buttons.squeeze, squeezing_));
        const bool was_pulled = std::exchange(pulled_, is_pressed(hand.buttons.trigger, pulled_));
        grab_left_s_ = squeezing_ != was_squeezing ? together_s : grab_left_s_ - dt;
        counts_ = (counts_ || !was_pulled) && grab_left_s_ <= 0 && hand.tracked && !on_panel;
        return was_pulled && !pulled_ && counts_;
    }

private:
    bool squeezing_ = false;
    bool pulled_ = false;
    bool counts_ = false;
    double grab_left_s_ = 0;
};

} // namespace marionette::sandbox
