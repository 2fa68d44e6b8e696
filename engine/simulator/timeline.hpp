#pragma once

#include "engine/core/control_channel.hpp"
#include "engine/formats/take.hpp"
#include "engine/simulator/calls.hpp"

#include <chrono>
#include <memory>

namespace marionette::simulator {

/// The clock, and what the user does by it.
class Timeline {
public:
    virtual ~Timeline() = default;

    /// Books the next frame, and says when in real time it may start; nothing means at once.
    virtual std::optional<std::chrono::steady_clock::time_point> schedule_frame() = 0;

    /// Starts the frame that was booked, and gives its display time.
    virtual XrTime start_frame() = 0;

    [[nodiscard]] virtual XrDuration frame_period() const = 0;
    [[nodiscard]] virtual XrTime now() const = 0;
    [[nodiscard]] virtual RigState rig_at(XrTime time) const = 0;

    /// The state that a running session should be in for the next frame. A take begins with the first call.
    virtual Attention cue_next_frame() = 0;

    /// Whether a frame shown at that time is the last.
    [[nodiscard]] virtual bool ends_by(XrTime display_time) const = 0;

    /// After a stop, moves on to `lead_frames` before the user comes back. False if they never do.
    virtual bool skip_to_return(int lead_frames) = 0;
};

/// A clock that moves one frame of the take at a time, however long that takes.
[[nodiscard]] std::unique_ptr<Timeline> play_take(Take take);

/// The real clock, with the rig as last sent over `control`.
[[nodiscard]] std::unique_ptr<Timeline> run_live(double refresh_rate, std::optional<ControlReceiver> control);

} // namespace marionette::simulator
