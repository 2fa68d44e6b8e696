#include "engine/simulator/timeline.hpp"

#include <algorithm>
#include <deque>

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
        : period_(to_duration(1 / refresh_rate)), mean_period_(period_.count()), control_(control) {}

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
        Sample sample{xr_time(frame_start_), history_.back().rig};
        while (const std::optional<protocol::ControlMessage> message = control_ ? control_->receive() : std::nullopt) {
            sample.rig = message->rig;
            conditions_ = message->conditions;
            if (message->incident) {
                incidents_.push_back(*message->incident);
            }
        }
        history_.push_back(sample);
        while (history_.size() > 2 && history_[1].time < sample.time - to_duration(protocol::max_latency)) {
            history_.pop_front();
        }
        return xr_time(frame_start_ + period_);
    }

    /// The measured mean, so that a program that cannot keep up is told its real period.
    [[nodiscard]] XrDuration frame_period() const override { return mean_period_; }
    [[nodiscard]] XrTime now() const override { return xr_time(Clock::now()); }

    [[nodiscard]] double seconds_at(XrTime time) const override {
        return origin_ && time > *origin_ ? to_seconds(time - *origin_) : 0;
    }

    [[nodiscard]] protocol::Conditions conditions_at(XrTime /*time*/) const override { return conditions_; }

    Cue cue_next_frame() override {
        origin_ = origin_.value_or(now());
        for (const protocol::Incident& incident : incidents_) {
            lateness_ += incident.kind == protocol::Incident::Kind::late_frame ? to_duration(incident.seconds) : 0;
        }
        return {conditions_.attention, std::exchange(incidents_, {}), xr_time(frame_start_ + period_) + 1};
    }

    [[nodiscard]] bool ends_by(XrTime /*display_time*/) const override { return false; }
    bool skip_to_return(int /*lead_frames*/) override { return true; }

private:
    /// The devices' state from the start of one frame until the next.
    struct Sample {
        XrTime time = 0;
        RigState rig;
    };

    [[nodiscard]] std::size_t sample_at(XrTime time) const {
        const auto next = std::upper_bound(history_.begin() + 1, history_.end(), time,
                                           [](XrTime moment, const Sample& sample) { return moment < sample.time; });
        return static_cast<std::size_t>(next - history_.begin()) - 1;
    }

    [[nodiscard]] RigState true_rig_at(XrTime time) const override { return history_[sample_at(time)].rig; }

    [[nodiscard]] std::pair<XrTime, XrTime> span_around(XrTime time) const override {
        const std::size_t sample = sample_at(time);
        return {sample > 0 ? history_[sample - 1].time : history_[0].time - 1, history_[sample].time};
    }

    std::chrono::nanoseconds period_;
    XrDuration mean_period_;
    std::optional<protocol::ControlReceiver> control_;
    Clock::time_point frame_start_;
    std::optional<XrTime> origin_;
    XrDuration lateness_ = 0;
    std::deque<Sample> history_{{0, standing_rig()}};
    protocol::Conditions conditions_;
    std::vector<protocol::Incident> incidents_;
};

} // namespace

std::unique_ptr<Timeline> run_live(double refresh_rate, std::optional<protocol::ControlReceiver> control) {
    return std::make_unique<LiveTimeline>(refresh_rate, control);
}

} // namespace marionette::simulator
