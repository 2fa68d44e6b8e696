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
    change_rate(std::max<std::int64_t>(next_frame() - 1, 0), rate);
}

void DrivenTimeline::request_refresh_rate(double rate) {
    if (!has_fixed_rate_) {
        change_rate(next_frame(), rate);
    }
}

XrTime DrivenTimeline::start_frame() {
    const XrTime time = SteppedTimeline::start_frame();
    earlier_conditions_ = std::exchange(conditions_, user_.conditions());
    // A little early, so that rounding never turns a latency of whole frames into one frame more.
    history_.add(time - to_duration(formats::take_time_tolerance), user_.rig());
    return time;
}

protocol::Conditions DrivenTimeline::conditions_at(XrTime time) const {
    return time > now() ? user_.conditions() : time < now() ? earlier_conditions_ : conditions_;
}

/// A recentre is worked out before its frame starts, and must find the head where that frame will have it.
RigState DrivenTimeline::true_rig_at(XrTime time) const {
    return time >= time_of(next_frame()) ? user_.rig() : history_.at(time);
}

Cue DrivenTimeline::cue_next_frame() {
    begin_play();
    for (const protocol::Incident& incident : incidents_) {
        apply_to_clock(incident);
    }
    if (exits_) {
        incidents_.push_back({protocol::Incident::Kind::exit});
    }
    Cue cue = cue_of(user_.conditions().attention, std::exchange(incidents_, {}));
    receive_exit(control_, cue);
    return cue;
}

} // namespace marionette::simulator
