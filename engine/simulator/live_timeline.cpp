#include "engine/simulator/timeline.hpp"

#include <algorithm>

namespace marionette::simulator {
namespace {

using Clock = std::chrono::steady_clock;

constexpr XrDuration stall_threshold = 250'000'000; // A longer interval is a stall, and does not predict the next.
constexpr XrDuration smoothing_frames = 8;

XrTime xr_time(Clock::time_point time) {
    return std::chrono::nanoseconds(time.time_since_epoch()).count();
}

class LiveTimeline final : public Timeline {
public:
    LiveTimeline(double refresh_rate, std::optional<protocol::ControlReceiver> control)
        : rate_(refresh_rate), period_(to_duration(1 / refresh_rate)), mean_period_(period_.count()),
          control_(std::move(control)) {}

    std::optional<Clock::time_point> schedule_frame() override {
        // A late frame starts at once, and later frames are paced from it.
        const Clock::time_point start = std::max(frame_start_ + period_, Clock::now());
        if (const XrDuration interval = xr_time(start) - xr_time(frame_start_); interval < stall_threshold) {
            mean_period_ += (interval - mean_period_) / smoothing_frames;
        }
        frame_start_ = start + std::chrono::nanoseconds(std::exchange(lateness_, 0));
        return frame_start_;
    }

    XrTime start_frame() override {
        RigState rig = history_.latest();
        while (const std::optional<protocol::ControlMessage> message = control_ ? control_->receive() : std::nullopt) {
            if (!message->asks_to_exit()) {
                rig = message->rig;
                conditions_ = message->conditions;
            }
            if (message->incident) {
                incidents_.push_back(*message->incident);
            }
        }
        history_.add(xr_time(frame_start_), rig);
        return last_display_time_ = std::max(xr_time(frame_start_ + period_), last_display_time_ + 1);
    }

    /// The measured mean, so that a program that cannot keep up is told its real period.
    [[nodiscard]] XrDuration frame_period() const override { return mean_period_; }
    [[nodiscard]] XrTime now() const override { return xr_time(Clock::now()); }
    [[nodiscard]] bool follows_real_time() const override { return true; }
    [[nodiscard]] double refresh_rate() const override { return rate_; }

    void request_refresh_rate(double rate) override {
        rate_ = rate;
        mean_period_ = to_duration(1 / rate);
        period_ = std::chrono::nanoseconds(mean_period_);
    }

    [[nodiscard]] RigState true_rig_at(XrTime time) const override { return history_.at(time); }

    [[nodiscard]] double seconds_at(XrTime time) const override {
        return origin_ && time > *origin_ ? to_seconds(time - *origin_) : 0;
    }

    [[nodiscard]] protocol::Conditions conditions_at(XrTime /*time*/) const override { return conditions_; }

    Cue cue_next_frame() override {
        origin_ = origin_.value_or(now());
        for (const protocol::Incident& incident : incidents_) {
            lateness_ += incident.kind == protocol::Incident::Kind::late_frame ? to_duration(incident.seconds) : 0;
        }
        return {conditions_.attention, std::exchange(incidents_, {}),
                std::max(xr_time(frame_start_), last_display_time_) + 1};
    }

    [[nodiscard]] bool ends_by(XrTime /*display_time*/) const override { return false; }
    bool skip_to_return(int /*lead_frames*/) override { return true; }

private:
    [[nodiscard]] std::pair<XrTime, XrTime> span_around(XrTime time) const override {
        return history_.span_before(time);
    }

    double rate_;
    std::chrono::nanoseconds period_;
    XrDuration mean_period_;
    std::optional<protocol::ControlReceiver> control_;
    Clock::time_point frame_start_;
    std::optional<XrTime> origin_;
    XrDuration lateness_ = 0;
    XrTime last_display_time_ = 0;
    RigHistory history_; ///< From the start of each frame.
    protocol::Conditions conditions_;
    std::vector<protocol::Incident> incidents_;
};

} // namespace

std::unique_ptr<Timeline> run_live(double refresh_rate, std::optional<protocol::ControlReceiver> control) {
    return std::make_unique<LiveTimeline>(refresh_rate, std::move(control));
}

} // namespace marionette::simulator
