#pragma once

#include "engine/simulator/timeline.hpp"

namespace marionette::simulator {

/// When each frame comes, counted from frame 0, with no drift.
class FrameGrid {
public:
    explicit FrameGrid(double rate) : rate_(rate) {}

    [[nodiscard]] double rate() const { return rate_; }
    /// That frame keeps its time.
    void change_rate(std::int64_t frame, double rate);

    [[nodiscard]] XrDuration time_of(std::int64_t frame) const;
    [[nodiscard]] std::int64_t first_frame_from(double seconds) const;

private:
    double rate_;
    std::int64_t change_frame_ = 0;
    XrDuration change_time_ = 0;
};

/// The clock of a take and of a driver, which only frames advance. Its count of frames restarts when play begins.
class SteppedTimeline : public Timeline {
public:
    std::optional<std::chrono::steady_clock::time_point> schedule_frame() final { return std::nullopt; }
    XrTime start_frame() override;
    [[nodiscard]] XrDuration frame_period() const final { return period_; }
    [[nodiscard]] XrTime now() const final { return now_; }
    [[nodiscard]] double refresh_rate() const override { return grid_.rate(); }
    [[nodiscard]] double seconds_at(XrTime time) const final;

protected:
    explicit SteppedTimeline(double rate) : grid_(rate) {}

    /// Makes the next frame number 0, the first time that it is called. `frame_times` are a recording's, in seconds,
    /// and must outlive this. Frames beyond them come at the rate.
    void begin_play(std::span<const double> frame_times = {});
    [[nodiscard]] bool is_before_play(XrTime time) const { return !playing_ || time < origin_; }

    /// Ignores all but a late frame and a wrong period.
    void apply_to_clock(const protocol::Incident& incident);
    void change_rate(std::int64_t frame, double rate) { grid_.change_rate(frame, rate); }

    /// Lets the time of the frames before that one go by. It never goes back.
    void skip_to(std::int64_t frame);

    [[nodiscard]] std::int64_t next_frame() const { return next_frame_; }
    [[nodiscard]] XrTime time_of(std::int64_t frame) const;
    [[nodiscard]] double seconds_on(std::int64_t frame) const { return seconds_at(time_of(frame)); }
    [[nodiscard]] std::int64_t first_frame_from(double seconds) const;

    /// For the next frame. Time 0 is by definition focused, whatever `attention` is.
    [[nodiscard]] Cue cue_of(protocol::Attention attention, std::vector<protocol::Incident> incidents) const;

private:
    static constexpr XrTime first_display_time = 1'000'000'000;

    FrameGrid grid_;
    std::span<const double> frame_times_;
    bool playing_ = false;
    XrTime origin_ = first_display_time; ///< The time of frame 0.
    XrTime now_ = first_display_time;
    XrDuration period_ = 0;
    std::optional<XrDuration> wrong_period_;
    std::int64_t next_frame_ = 0;
};

} // namespace marionette::simulator
