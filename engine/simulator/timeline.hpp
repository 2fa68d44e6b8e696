#pragma once

#include "engine/formats/take/take.hpp"
#include "engine/simulator/calls.hpp"
#include "engine/simulator/protocol/control_channel.hpp"

#include <chrono>
#include <deque>
#include <memory>

namespace marionette::simulator {

/// The state changes and faults that apply before the next frame.
struct Cue {
    protocol::Attention attention = protocol::Attention::focused;
    std::vector<protocol::Incident> incidents;
    XrTime time = 0; ///< After the last frame's display time, and no later than the next one's.
};

/// The devices at two nearby times, for finite-difference velocities.
struct Movement {
    RigState from;
    RigState to;
    double seconds = 0;
};

/// The simulator's clock, and the user's motion over time: from a take, from a driver, or live.
class Timeline {
public:
    virtual ~Timeline() = default;

    /// Schedules the next frame, and returns the real time at which it may start; empty means at once.
    virtual std::optional<std::chrono::steady_clock::time_point> schedule_frame() = 0;

    /// Starts the scheduled frame, and returns its display time.
    virtual XrTime start_frame() = 0;

    [[nodiscard]] virtual XrDuration frame_period() const = 0;
    [[nodiscard]] virtual XrTime now() const = 0;

    /// If not, only frames advance it.
    [[nodiscard]] virtual bool follows_real_time() const { return false; }

    /// In hertz. A request is ignored if a take or a driver has fixed the rate.
    [[nodiscard]] virtual double refresh_rate() const = 0;
    virtual void request_refresh_rate(double rate) = 0;

    /// Since the first focused frame; in a take, the take's own time.
    [[nodiscard]] virtual double seconds_at(XrTime time) const = 0;

    [[nodiscard]] virtual protocol::Conditions conditions_at(XrTime time) const = 0;

    [[nodiscard]] virtual RigState true_rig_at(XrTime time) const = 0;

    /// The devices as the program sees them, with any latency, jitter or sleep applied.
    [[nodiscard]] RigState rig_at(XrTime time) const;

    /// With latency applied, but no jitter.
    [[nodiscard]] Movement movement_at(XrTime time) const;

    /// Call between the frames of a running session. A take begins with the first call.
    virtual Cue cue_next_frame() = 0;

    /// Whether a frame shown at that time is the last.
    [[nodiscard]] virtual bool ends_by(XrTime display_time) const = 0;

    /// After a stop or a loss, skips to `lead_frames` before the session resumes. False if it never does.
    virtual bool skip_to_return(int lead_frames) = 0;

    /// Null for the real clock.
    [[nodiscard]] virtual std::shared_ptr<const formats::Take> take() const { return nullptr; }

private:
    /// The interval over which to measure the velocity at `time`.
    [[nodiscard]] virtual std::pair<XrTime, XrTime> span_around(XrTime time) const = 0;
};

/// The devices over the last second or so, for a user whose future is not known. Each sample holds until the next.
class RigHistory {
public:
    void add(XrTime time, const RigState& rig);

    [[nodiscard]] const RigState& at(XrTime time) const { return samples_[index_at(time)].rig; }
    [[nodiscard]] const RigState& latest() const { return samples_.back().rig; }

    /// From the sample before the one at `time`, to that one.
    [[nodiscard]] std::pair<XrTime, XrTime> span_before(XrTime time) const;

private:
    struct Sample {
        XrTime time = 0;
        RigState rig;
    };

    [[nodiscard]] std::size_t index_at(XrTime time) const;

    std::deque<Sample> samples_{{0, standing_rig()}};
};

/// Adds any request to exit that waits in `control`, and drops its other messages.
void receive_exit(const std::optional<protocol::ControlReceiver>& control, Cue& cue);

/// A clock that advances one frame of the take per frame, ignoring real time. From `control` it accepts only an exit.
[[nodiscard]] std::unique_ptr<Timeline> play_take(formats::Take take, double refresh_rate,
                                                  std::optional<protocol::ControlReceiver> control);

/// The real clock, with the rig and the faults as last sent over `control`.
[[nodiscard]] std::unique_ptr<Timeline> run_live(double refresh_rate, std::optional<protocol::ControlReceiver> control);

[[nodiscard]] XrDuration to_duration(double seconds);
[[nodiscard]] double to_seconds(XrDuration duration);

} // namespace marionette::simulator
