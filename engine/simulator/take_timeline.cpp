#include "engine/simulator/stepped_timeline.hpp"

#include <algorithm>
#include <limits>

namespace marionette::simulator {
namespace {

constexpr XrDuration velocity_span = 100'000;
constexpr double loss_duration_s = 0.5;

class TakeTimeline final : public SteppedTimeline {
public:
    TakeTimeline(formats::Take take, double refresh_rate, std::optional<protocol::ControlReceiver> control)
        : SteppedTimeline(take.rate.value_or(refresh_rate)),
          take_(std::make_shared<const formats::Take>(std::move(take))), control_(std::move(control)),
          is_own_recording_(take_->is_simulator_recording()), replayed_rate_(refresh_rate) {}

    [[nodiscard]] double refresh_rate() const override {
        return is_own_recording_ ? replayed_rate_ : SteppedTimeline::refresh_rate();
    }

    void request_refresh_rate(double rate) override {
        if (!take_->rate && !take_->recording) {
            change_rate(next_frame(), rate);
        } else if (rate == next_recorded_rate()) { // So it was granted in the recorded run.
            replayed_rate_ = rate;
        }
    }

    [[nodiscard]] RigState true_rig_at(XrTime time) const override {
        return is_before_recording(time) ? standing_rig() : take_->rig_at(seconds_at(time));
    }

    [[nodiscard]] protocol::Conditions conditions_at(XrTime time) const override {
        return is_before_recording(time) ? protocol::Conditions() : take_->conditions_at(seconds_at(time));
    }

    Cue cue_next_frame() override {
        begin_play(take_->recording ? std::span<const double>(take_->line_times) : std::span<const double>());
        std::vector<protocol::Incident> incidents;
        // A late frame skips ahead, which can make more incidents due.
        for (bool more = true; more;) {
            const std::span due = formats::keys_due(take_->incidents, seconds_on(next_frame()), next_incident_);
            for (const formats::TakeKey<protocol::Incident>& key : due) {
                apply_incident(key.value);
                incidents.push_back(key.value);
            }
            more = !due.empty();
        }
        return_frame_ = std::max(return_frame_, next_frame());
        replayed_rate_ = next_recorded_rate().value_or(replayed_rate_);
        Cue cue = cue_of(take_->attention_at(seconds_on(next_frame())), std::move(incidents));
        receive_exit(control_, cue);
        return cue;
    }

    [[nodiscard]] bool ends_by(XrTime display_time) const override {
        return !is_before_play(display_time) && display_time >= time_of(first_frame_from(take_->duration));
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
        skip_to(frame - lead_frames);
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
        apply_to_clock(incident);
        if (incident.is_loss() && !is_own_recording_) { // Whose lines show how long the program really took.
            return_frame_ = first_frame_from(seconds_on(next_frame()) + loss_duration_s);
        }
    }

    /// The recorded user stood still until then, and local space was made from that pose and not from the first line.
    [[nodiscard]] bool is_before_recording(XrTime time) const { return is_own_recording_ && is_before_play(time); }

    [[nodiscard]] std::optional<double> next_recorded_rate() const {
        return take_->refresh_rate_at(seconds_on(next_frame()));
    }

    std::shared_ptr<const formats::Take> take_;
    std::optional<protocol::ControlReceiver> control_;
    bool is_own_recording_;
    double replayed_rate_;          ///< What the display reports in such a recording, whose lines time the frames.
    std::int64_t return_frame_ = 0; ///< The earliest frame on which a session may resume.
    std::size_t next_incident_ = 0;
};

} // namespace

std::unique_ptr<Timeline> play_take(formats::Take take, double refresh_rate,
                                    std::optional<protocol::ControlReceiver> control) {
    return std::make_unique<TakeTimeline>(std::move(take), refresh_rate, std::move(control));
}

} // namespace marionette::simulator
