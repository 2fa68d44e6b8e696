#include "engine/simulator/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::simulator {
namespace {

using Clock = std::chrono::steady_clock;
constexpr double nanoseconds_per_second = 1e9;

XrDuration length_of_frames(std::int64_t count, double rate) {
    return std::llround(static_cast<double>(count) * nanoseconds_per_second / rate);
}

class TakeTimeline final : public Timeline {
public:
    explicit TakeTimeline(Take take) : take_(std::move(take)) {}

    std::optional<Clock::time_point> schedule_frame() override { return std::nullopt; }

    XrTime start_frame() override { return now_ = time_of(next_frame_++); }

    [[nodiscard]] XrDuration frame_period() const override { return length_of_frames(1, take_.rate); }

    [[nodiscard]] XrTime now() const override { return now_; }

    [[nodiscard]] RigState rig_at(XrTime time) const override { return take_.rig_at(take_time(time)); }

    Attention cue_next_frame() override {
        if (!playing_) {
            playing_ = true;
            origin_ = time_of(std::exchange(next_frame_, 0));
        }
        // Time 0 is by definition focused.
        cued_frame_ = next_frame_;
        return cued_frame_ == 0 ? Attention::focused : attention_on(cued_frame_);
    }

    [[nodiscard]] bool ends_by(XrTime display_time) const override {
        return playing_ && display_time >= time_of(first_frame_from(take_.duration));
    }

    bool skip_to_return(int lead_frames) override {
        std::int64_t frame = cued_frame_;
        while (attention_on(frame) == Attention::stopped) {
            const std::optional<double> change = take_.next_attention_change(take_time(time_of(frame)));
            if (!change) {
                return false;
            }
            frame = std::max(frame + 1, first_frame_from(*change));
        }
        next_frame_ = std::max(next_frame_, frame - lead_frames);
        now_ = std::max(now_, time_of(next_frame_ - 1));
        return true;
    }

private:
    static constexpr XrTime first_display_time = 1'000'000'000;

    [[nodiscard]] XrTime time_of(std::int64_t frame) const { return origin_ + length_of_frames(frame, take_.rate); }

    [[nodiscard]] double take_time(XrTime time) const {
        return playing_ && time > origin_ ? static_cast<double>(time - origin_) / nanoseconds_per_second : 0;
    }

    [[nodiscard]] std::int64_t first_frame_from(double seconds) const {
        return static_cast<std::int64_t>(std::ceil((seconds - take_time_tolerance) * take_.rate));
    }

    [[nodiscard]] Attention attention_on(std::int64_t frame) const {
        return take_.attention_at(take_time(time_of(frame)));
    }

    Take take_;
    bool playing_ = false;
    XrTime origin_ = first_display_time; ///< The time of frame 0; frames are counted afresh when the take begins.
    XrTime now_ = first_display_time;
    std::int64_t next_frame_ = 0;
    std::int64_t cued_frame_ = 0;
};

class LiveTimeline final : public Timeline {
public:
    LiveTimeline(double refresh_rate, std::optional<ControlReceiver> control)
        : period_(length_of_frames(1, refresh_rate)), control_(control) {}

    std::optional<Clock::time_point> schedule_frame() override {
        // A late frame starts at once, and the ticks go on from there.
        frame_start_ = std::max(frame_start_ + period_, Clock::now());
        return frame_start_;
    }

    XrTime start_frame() override {
        if (control_) {
            rig_ = control_->receive().value_or(rig_);
        }
        return xr_time(frame_start_ + period_);
    }

    [[nodiscard]] XrDuration frame_period() const override { return period_.count(); }
    [[nodiscard]] XrTime now() const override { return xr_time(Clock::now()); }
    [[nodiscard]] RigState rig_at(XrTime /*time*/) const override { return rig_; }
    Attention cue_next_frame() override { return Attention::focused; }
    [[nodiscard]] bool ends_by(XrTime /*display_time*/) const override { return false; }
    bool skip_to_return(int /*lead_frames*/) override { return true; }

private:
    static XrTime xr_time(Clock::time_point time) { return std::chrono::nanoseconds(time.time_since_epoch()).count(); }

    std::chrono::nanoseconds period_;
    std::optional<ControlReceiver> control_;
    Clock::time_point frame_start_;
    RigState rig_ = standing_rig();
};

} // namespace

std::unique_ptr<Timeline> play_take(Take take) {
    return std::make_unique<TakeTimeline>(std::move(take));
}

std::unique_ptr<Timeline> run_live(double refresh_rate, std::optional<ControlReceiver> control) {
    return std::make_unique<LiveTimeline>(refresh_rate, control);
}

} // namespace marionette::simulator
