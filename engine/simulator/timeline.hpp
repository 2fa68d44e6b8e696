#pragma once

#include "engine/formats/take/take.hpp"
#include "engine/simulator/calls.hpp"
#include "engine/simulator/protocol/control_channel.hpp"

#include <chrono>
#include <memory>

namespace marionette::simulator {

/// What is to happen before the next frame.
struct Cue {
    protocol::Attention attention = protocol::Attention::focused;
    std::vector<protocol::Incident> incidents;
    XrTime time = 0; ///< After the last frame's display time, and no later than the next one's.
};

/// The devices at two near moments, from which velocities follow.
struct Movement {
    RigState from;
    RigState to;
    double seconds = 0;
};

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

    /// Since the first focused frame; in a take, the take's own time.
    [[nodiscard]] virtual double seconds_at(XrTime time) const = 0;

    [[nodiscard]] virtual protocol::Conditions conditions_at(XrTime time) const = 0;

    /// As the sensors have it: late, noisy or asleep, if the conditions say so.
    [[nodiscard]] RigState rig_at(XrTime time) const;

    /// Late, but free of noise.
    [[nodiscard]] Movement movement_at(XrTime time) const;

    /// For a running session, between frames. A take begins with the first call.
    virtual Cue cue_next_frame() = 0;

    /// Whether a frame shown at that time is the last.
    [[nodiscard]] virtual bool ends_by(XrTime display_time) const = 0;

    /// After a stop or a loss, moves on to `lead_frames` before the user comes back. False if they never do.
    virtual bool skip_to_return(int lead_frames) = 0;

    /// Null for the real clock.
    [[nodiscard]] virtual std::shared_ptr<const formats::Take> take() const { return nullptr; }

private:
    [[nodiscard]] virtual RigState true_rig_at(XrTime time) const = 0;

    /// Two times, the first the earlier, between which to measure the velocity at `time`.
    [[nodiscard]] virtual std::pair<XrTime, XrTime> span_around(XrTime time) const = 0;
};

/// A clock that moves one frame of the take at a time, however long that takes. Of `control`, it heeds only an exit.
[[nodiscard]] std::unique_ptr<Timeline> play_take(formats::Take take, double refresh_rate,
                                                  std::optional<protocol::ControlReceiver> control);

/// The real clock, with the rig and the faults as last sent over `control`.
[[nodiscard]] std::unique_ptr<Timeline> run_live(double refresh_rate, std::optional<protocol::ControlReceiver> control);

[[nodiscard]] XrDuration to_duration(double seconds);
[[nodiscard]] double to_seconds(XrDuration duration);

} // namespace marionette::simulator
