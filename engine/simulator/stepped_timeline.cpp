#include "engine/simulator/stepped_timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace marionette::simulator {

void FrameGrid::change_rate(std::int64_t frame, double rate) {
    change_time_ = time_of(frame);
    change_frame_ = frame;
    rate_ = rate;
}

XrDuration FrameGrid::time_of(std::int64_t frame) const {
    return change_time_ + to_duration(static_cast<double>(frame - change_frame_) / rate_);
}

std::int64_t FrameGrid::first_frame_from(double seconds) const {
    const double since_change = seconds - to_seconds(change_time_) - formats::take_time_tolerance;
    return change_frame_ + static_cast<std::int64_t>(std::ceil(since_change * rate_));
}

XrTime SteppedTimeline::start_frame() {
    period_ = std::exchange(wrong_period_, std::nullopt).value_or(time_of(next_frame_ + 1) - time_of(next_frame_));
    return now_ = time_of(next_frame_++);
}

double SteppedTimeline::seconds_at(XrTime time) const {
    return is_before_play(time) ? 0 : to_seconds(time - origin_);
}

void SteppedTimeline::begin_play(std::span<const double> frame_times) {
    if (!std::exchange(playing_, true)) {
        origin_ = time_of(std::exchange(next_frame_, 0));
        grid_ = FrameGrid(grid_.rate());
        frame_times_ = frame_times;
    }
}

void SteppedTimeline::apply_to_clock(const protocol::Incident& incident) {
    using Kind = protocol::Incident::Kind;
    if (incident.kind == Kind::late_frame && next_frame_ > 0) {
        next_frame_ = std::max(next_frame_, first_frame_from(seconds_on(next_frame_) + incident.seconds));
    } else if (incident.kind == Kind::wrong_period) {
        wrong_period_ = to_duration(incident.seconds);
    }
}

void SteppedTimeline::skip_to(std::int64_t frame) {
    next_frame_ = std::max(next_frame_, frame);
    now_ = std::max(now_, time_of(std::max<std::int64_t>(next_frame_ - 1, 0)));
}

XrTime SteppedTimeline::time_of(std::int64_t frame) const {
    const std::int64_t line = std::clamp<std::int64_t>(std::ssize(frame_times_) - 1, 0, frame);
    return origin_ + (line > 0 ? to_duration(frame_times_[line]) : 0) + grid_.time_of(frame - line);
}

std::int64_t SteppedTimeline::first_frame_from(double seconds) const {
    if (frame_times_.empty()) {
        return grid_.first_frame_from(seconds);
    }
    return std::ranges::lower_bound(frame_times_, seconds - formats::take_time_tolerance) - frame_times_.begin();
}

Cue SteppedTimeline::cue_of(protocol::Attention attention, std::vector<protocol::Incident> incidents) const {
    return {next_frame_ == 0 ? protocol::Attention::focused : attention, std::move(incidents), time_of(next_frame_)};
}

} // namespace marionette::simulator
