#pragma once

#include "engine/timing/frame_cost.hpp"

#include <span>
#include <vector>

namespace marionette::sandbox {

/// What the frames of a quarter of a second cost.
struct TimingSample {
    timing::FrameCost mean;
    double worst_own = 0; ///< Seconds.
    double frame = 0;     ///< The mean time from one frame to the next.
};

/// What recent frames cost. It changes only four times a second, so that it can be read and seldom needs repainting.
class Timings {
public:
    static constexpr std::size_t history_length = 40;

    Timings() { history_.reserve(history_length); }

    void add(const timing::FrameCost& cost);

    /// Oldest first.
    [[nodiscard]] std::span<const TimingSample> history() const { return history_; }
    [[nodiscard]] TimingSample latest() const { return history_.empty() ? TimingSample{} : history_.back(); }
    /// How many there have been, in all.
    [[nodiscard]] std::size_t samples() const { return samples_; }

private:
    TimingSample sum_;
    int frames_ = 0;
    std::size_t samples_ = 0;
    std::vector<TimingSample> history_;
};

} // namespace marionette::sandbox
