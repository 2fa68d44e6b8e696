#pragma once

#include "engine/formats/take/driver_request.hpp"
#include "engine/simulator/stepped_timeline.hpp"

namespace marionette::simulator {

/// A clock that advances by one period in each frame, as with a take. What the user does comes from a driver's
/// requests, each from the next frame on. From `control` it accepts only an exit.
class DrivenTimeline final : public SteppedTimeline {
public:
    DrivenTimeline(double refresh_rate, std::optional<protocol::ControlReceiver> control)
        : SteppedTimeline(refresh_rate), control_(std::move(control)) {}

    /// After an error, nothing has changed.
    Result<formats::DriverRequest> apply(std::string_view line);

    /// Of this session and of any later one, as a program may answer a loss by making another.
    void request_exit() { exits_ = true; }

    /// Lets the time of that many frames go by, while the session is stopped.
    void pass_frames(std::uint64_t count) { skip_to(next_frame() + static_cast<std::int64_t>(count)); }

    /// The devices as the next frame will have them.
    [[nodiscard]] RigState next_rig() const { return user_.rig(); }
    [[nodiscard]] bool is_stopped() const { return user_.conditions().attention == protocol::Attention::stopped; }

    XrTime start_frame() override;
    void request_refresh_rate(double rate) override;
    [[nodiscard]] protocol::Conditions conditions_at(XrTime time) const override;
    [[nodiscard]] RigState true_rig_at(XrTime time) const override;
    Cue cue_next_frame() override;
    [[nodiscard]] bool ends_by(XrTime /*display_time*/) const override { return false; }
    bool skip_to_return(int /*lead_frames*/) override { return !is_stopped(); }

private:
    [[nodiscard]] std::pair<XrTime, XrTime> span_around(XrTime time) const override {
        return history_.span_before(time);
    }
    void fix_rate(double rate);

    formats::DrivenUser user_;
    std::optional<protocol::ControlReceiver> control_;
    RigHistory history_;
    protocol::Conditions conditions_;         ///< Of the latest frame.
    protocol::Conditions earlier_conditions_; ///< Of the one before, which may still be being drawn.
    std::vector<protocol::Incident> incidents_;
    bool has_fixed_rate_ = false;
    bool exits_ = false;
};

} // namespace marionette::simulator
