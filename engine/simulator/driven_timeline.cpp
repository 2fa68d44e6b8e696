#include "engine/simulator/driven_timeline.hpp"

namespace marionette::simulator {

Result<formats::DriverRequest> DrivenTimeline::apply(std::string_view line) {
    Result<formats::DriverRequest> request = user_.apply(line);
    if (request) {
        incidents_.insert(incidents_.end(), request->incidents.begin(), request->incidents.end());
        if (request->rate) {
            fix_rate(*request->rate);
        }
    }
    return request;
}

/// The very next frame comes a period of the new rate after the last, so that N frames take N periods.
void DrivenTimeline::fix_rate(double rate) {
    has_fixed_rate_ = true;
    grid_.change_rate(std::max<std::int64_t>(next_frame_ - 1, 0), rate);
}

void DrivenTimeline::request_refresh_rate(double rate) {
    if (!has_fixed_rate_) {
        grid_.change_rate(next_frame_, rate);
    }
}

void DrivenTimeline::pass_frames(std::uint64_t count) {
    next_frame_ += static_cast<std::int64_t>(count);
    now_ = std::max(now_, time_of(next_frame_ - 1));
}

XrTime DrivenTimeline::start_frame() {
    period_ = std::exchange(wrong_period_, std::nullopt).value_or(time_of(next_frame_ + 1) - time_of(next_frame_));
    now_ = time_of(next_frame_++);
    conditions_ = user_.conditions();
    // A little early, so that rounding never turns a latency of whole frames into one frame more.
    history_.add(now_ - to_duration(formats::take_time_tolerance), user_.rig());
    return now_;
}

double DrivenTimeline::seconds_at(XrTime time) const {
    return playing_ && time > origin_ ? to_seconds(time - origin_) : 0;
}

protocol::Conditions DrivenTimeline::conditions_at(XrTime time) const {
    return time > now_ ? user_.conditions() : conditions_;
}

Cue DrivenTimeline::cue_next_frame() {
    using Kind = protocol::Incident::Kind;
    if (!std::exchange(playing_, true)) {
        origin_ = time_of(std::exchange(next_frame_, 0));
        grid_ = FrameGrid(grid_.rate());
    }
    // Time 0 is by definition focused.
    Cue cue{next_frame_ == 0 ? protocol::Attention::focused : user_.conditions().attention,
            std::exchange(incidents_, {})};
    for (const protocol::Incident& incident : cue.incidents) {
        if (incident.kind == Kind::late_frame && next_frame_ > 0) {
            next_frame_ = grid_.first_frame_from(to_seconds(grid_.time_of(next_frame_)) + incident.seconds);
        } else if (incident.kind == Kind::wrong_period) {
            wrong_period_ = to_duration(incident.seconds);
        }
    }
    receive_exit(control_, cue);
    cue.time = time_of(next_frame_);
    return cue;
}

} // namespace marionette::simulator
