#include "engine/simulator/timeline.hpp"

#include <algorithm>
#include <limits>

namespace marionette::simulator {
namespace {

constexpr XrDuration velocity_span = 100'000;
constexpr double loss_duration_s = 0.5;

class TakeTimeline final : public Timeline {
public:
    TakeTimeline(formats::Take take, double refresh_rate, std::optional<protocol::ControlReceiver> control)
        : take_(std::make_shared<const formats::Take>(std::move(take))), grid_(take_->rate.value_or(refresh_rate)),
          control_(control) {}

    std::optional<std::chrono::steady_clock::time_point> schedule_frame() override { return std::nullopt; }

    XrTime start_frame() override {
        period_ = std::exchange(wrong_period_, std::nullopt).value_or(time_of(next_frame_ + 1) - time_of(next_frame_));
        return now_ = time_of(next_frame_++);
    }

    [[nodiscard]] XrDuration frame_period() const override { return period_; }
    [[nodiscard]] XrTime now() const override { return now_; }
    [[nodiscard]] double refresh_rate() const override { return grid_.rate(); }

    void request_refresh_rate(double rate) override {
        if (!take_->rate && !take_->recording) {
            grid_.change_rate(next_frame_, rate);
        }
    }

    [[nodiscard]] RigState true_rig_at(XrTime time) const override { return take_->rig_at(seconds_at(time)); }

    [[nodiscard]] double seconds_at(XrTime time) const override {
        return playing_ && time > origin_ ? to_seconds(time - origin_) : 0;
    }

    [[nodiscard]] protocol::Conditions conditions_at(XrTime time) const override {
        return take_->conditions_at(seconds_at(time));
    }

    Cue cue_next_frame() override {
        if (!playing_) {
            origin_ = time_of(std::exchange(next_frame_, 0));
            grid_ = FrameGrid(grid_.rate());
            playing_ = true;
        }
        Cue cue;
        // A late frame skips ahead, which can make more incidents due.
        for (bool more = true; more;) {
            const std::span due = formats::keys_due(take_->incidents, seconds_on(next_frame_), next_incident_);
            for (const formats::TakeKey<protocol::Incident>& key : due) {
                apply_incident(key.value);
                cue.incidents.push_back(key.value);
            }
            more = !due.empty();
        }
        receive_exit(control_, cue);
        return_frame_ = std::max(return_frame_, next_frame_);
        // Time 0 is by definition focused.
        cue.attention = next_frame_ == 0 ? protocol::Attention::focused : take_->attention_at(seconds_on(next_frame_));
        cue.time = time_of(next_frame_);
        return cue;
    }

    [[nodiscard]] bool ends_by(XrTime display_time) const override {
        return playing_ && display_time >= time_of(first_frame_from(take_->duration));
    }

    bool skip_to_return(int lead_frames) override {
        std::int64_t frame = return_frame_;
        while (take_->attention_at(seconds_on(frame)) == protocol::Attention::stopped) {
            const std::optional<double> change = take_->next_attention_change(seconds_on(frame));
            if (!change) {
                return false;
            }
            frame = std::max(frame + 1, first_frame_from(*change));
        }
        next_frame_ = std::max(next_frame_, frame - lead_frames);
        now_ = std::max(now_, time_of(std::max<std::int64_t>(next_frame_ - 1, 0)));
        return true;
    }

    [[nodiscard]] std::shared_ptr<const formats::Take> take() const override { return take_; }

private:
    /// A forward difference, so that a jump at exactly `time` does not count as velocity.
    [[nodiscard]] std::pair<XrTime, XrTime> span_around(XrTime time) const override {
        const XrTime from = std::min(time, std::numeric_limits<XrTime>::max() - velocity_span);
        return {from, from + velocity_span};
    }

    void apply_incident(const protocol::Incident& incident) {
        using Kind = protocol::Incident::Kind;
        if (incident.kind == Kind::late_frame && next_frame_ > 0) {
            next_frame_ = std::max(next_frame_, first_frame_from(seconds_on(next_frame_) + incident.seconds));
        } else if (incident.kind == Kind::wrong_period) {
            wrong_period_ = to_duration(incident.seconds);
        } else if (incident.kind == Kind::session_loss || incident.kind == Kind::instance_loss) {
            return_frame_ = first_frame_from(seconds_on(next_frame_) + loss_duration_s);
        }
    }

    /// A recording's frame times. Frames beyond them come at the nominal rate.
    [[nodiscard]] std::span<const double> recorded_times() const {
        return playing_ && take_->recording ? std::span<const double>(take_->line_times) : std::span<const double>();
    }

    [[nodiscard]] XrTime time_of(std::int64_t frame) const {
        const std::span times = recorded_times();
        const std::int64_t line = std::clamp<std::int64_t>(std::ssize(times) - 1, 0, frame);
        return origin_ + (line > 0 ? to_duration(times[line]) : 0) + grid_.time_of(frame - line);
    }

    [[nodiscard]] double seconds_on(std::int64_t frame) const { return seconds_at(time_of(frame)); }

    [[nodiscard]] std::int64_t first_frame_from(double seconds) const {
        const std::span times = recorded_times();
        if (!times.empty()) {
            return std::lower_bound(times.begin(), times.end(), seconds - formats::take_time_tolerance) - times.begin();
        }
        return grid_.first_frame_from(seconds);
    }

    std::shared_ptr<const formats::Take> take_;
    FrameGrid grid_;
    std::optional<protocol::ControlReceiver> control_;
    bool playing_ = false;
    XrTime origin_ = first_display_time; ///< The time of frame 0. The count restarts when the take begins.
    XrTime now_ = first_display_time;
    XrDuration period_ = 0;
    std::optional<XrDuration> wrong_period_;
    std::int64_t next_frame_ = 0;
    std::int64_t return_frame_ = 0; ///< The earliest frame on which a session may resume.
    std::size_t next_incident_ = 0;
};

} // namespace

std::unique_ptr<Timeline> play_take(formats::Take take, double refresh_rate,
                                    std::optional<protocol::ControlReceiver> control) {
    return std::make_unique<TakeTimeline>(std::move(take), refresh_rate, control);
}

} // namespace marionette::simulator
