#pragma once

#include "engine/formats/take/driver_request.hpp"
#include "engine/simulator/timeline.hpp"

namespace marionette::simulator {

/// A clock that advances by one period in each frame, as with a take. What the user does comes from a driver's
/// requests, each from the next frame on. From `control` it accepts only an exit.
class DrivenTimeline final : public Timeline {
public:
    DrivenTimeline(double refresh_rate, std::optional<protocol::ControlReceiver> control)
        : grid_(refresh_rate), control_(control) {}

    /// After an error, nothing has changed.
    Result<formats::DriverRequest> apply(std::string_view line);
    void request_exit() { incidents_.push_back({protocol::Incident::Kind::exit}); }

    /// Lets the time of that many frames go by, while the session is stopped.
    void pass_frames(std::uint64_t count);

    /// The devices as the next frame will have them.
    [[nodiscard]] RigState next_rig() const { return user_.rig(); }
    [[nodiscard]] bool is_stopped() const { return user_.conditions().attention == protocol::Attention::stopped; }

    std::optional<std::chrono::steady_clock::time_point> schedule_frame() override { return std::nullopt; }
    XrTime start_frame() override;
    [[nodiscard]] XrDuration frame_period() const override { return period_; }
    [[nodiscard]] XrTime now() const override { return now_; }
    [[nodiscard]] double refresh_rate() const override { return grid_.rate(); }
    void request_refresh_rate(double rate) override;
    [[nodiscard]] double seconds_at(XrTime time) const override;
    [[nodiscard]] protocol::Conditions conditions_at(XrTime time) const override;
    [[nodiscard]] RigState true_rig_at(XrTime time) const override { return history_.at(time); }
    Cue cue_next_frame() override;
    [[nodiscard]] bool ends_by(XrTime /*display_time*/) const override { return false; }
    bool skip_to_return(int /*lead_frames*/) override { return !is_stopped(); }

private:
    [[nodiscard]] std::pair<XrTime, XrTime> span_around(XrTime time) const override {
        return history_.span_before(time);
    }
    [[nodiscard]] XrTime time_of(std::int64_t frame) const { return origin_ + grid_.time_of(frame); }
    void fix_rate(double rate);

    formats::DrivenUser user_;
    FrameGrid grid_;
    std::optional<protocol::ControlReceiver> control_;
    RigHistory history_;
    protocol::Conditions conditions_; ///< Of the latest frame.
    std::vector<protocol::Incident> incidents_;
    bool playing_ = false;
    bool has_fixed_rate_ = false;
    XrTime origin_ = first_display_time; ///< The time of frame 0. The count restarts with the first cue.
    XrTime now_ = first_display_time;
    XrDuration period_ = 0;
    std::optional<XrDuration> wrong_period_;
    std::int64_t next_frame_ = 0;
};

} // namespace marionette::simulator
