#pragma once

#include "engine/input/input.hpp"

namespace marionette::sandbox {

/// Seconds. A longer frame counts as this long, so that one stall moves nothing far.
inline constexpr double longest_step_s = 0.1;

/// How long a runtime's estimate is followed. Inertial data drifts by the square of the time.
inline constexpr double longest_estimate_s = 0.5;

/// What becomes of a controller, a bare hand or any other tracked device when tracking is lost:
/// - For half a second it follows the runtime's estimate, if there is one.
/// - It then holds its last pose, and while the runtime's own menu is open its buttons too.
/// - After a second, or once the user has been away, it lets go, so that what it held is not dragged to wherever it
///   turns up. It then grabs nothing until it squeezes afresh.
/// - When tracking returns, the pose that is shown eases over to the true one.
class TrackedDevice {
public:
    /// `pose` is nothing if the runtime neither tracks nor estimates it in this frame.
    void step(const std::optional<Rigid>& pose, bool estimated, const Buttons& buttons, const Input& frame, double dt);

    [[nodiscard]] bool tracked() const { return tracked_; }
    /// The last tracked one.
    [[nodiscard]] const Rigid& pose() const { return pose_; }
    /// Never jumps because of tracking. Nothing until the device has been tracked in the current space.
    [[nodiscard]] const std::optional<Rigid>& shown_pose() const { return shown_; }
    [[nodiscard]] const Buttons& buttons() const { return buttons_; }

private:
    void step_buttons(const Buttons& buttons, double dt);
    void ease_back(bool just_found, double dt);

    bool tracked_ = false;
    Rigid pose_;
    std::optional<Rigid> shown_;
    Buttons buttons_;
    double seconds_lost_ = 0;
    std::optional<double> seconds_estimated_; ///< While it follows an estimate.
    bool user_was_away_ = false;              ///< Since the last frame with input focus.
    bool let_go_ = false;
    Rigid gap_;                 ///< From the true pose to the shown one when it was found, along the world's axes.
    double easing_total_s_ = 0; ///< How long the gap takes to close.
    double easing_left_s_ = 0;
};

} // namespace marionette::sandbox
