#pragma once

#include "engine/input/input.hpp"

namespace marionette::sandbox {

/// Notices when the height at which the user was first seen no longer holds. A runtime gives focus to a headset that
/// lies on a desk, and not every one has a sensor that says so.
class Stature {
public:
    /// True on the frame when the headset has been put on or recentred, or has risen and stayed up.
    bool has_changed(const Input& input, double dt);

private:
    std::optional<double> height_; ///< Of the head, when it was last measured.
    bool was_worn_ = true;
    bool is_due_ = false; ///< Until the head is tracked.
    double resting_height_ = 0;
    double seconds_resting_ = 0;
    double seconds_settling_ = 0; ///< Counts down from when the headset is put on.
};

} // namespace marionette::sandbox
