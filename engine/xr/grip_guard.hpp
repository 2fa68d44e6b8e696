#pragma once

#include "engine/input/input.hpp"

namespace marionette::xr {

/// Opens a hand that has been gone for long, so that what it held stays where it is and is not dragged to wherever
/// the hand turns up. A short loss of tracking, or a menu, changes nothing.
class GripGuard {
public:
    /// The user has not been seen since the last frame: the headset was off, or the session stopped or was lost.
    void note_absence() { absent_ = true; }

    /// The buttons to report for a focused frame. An opened hand takes nothing until it squeezes afresh.
    [[nodiscard]] Buttons filter(const HandInput& hand, double dt);

private:
    double seconds_unseen_ = 0;
    bool absent_ = false;
    bool opened_ = false;
};

} // namespace marionette::xr
