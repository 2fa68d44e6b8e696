#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace marionette::game {

/// The fight advances in ticks of this length, whatever the frame rate.
inline constexpr double tick_s = 1.0 / 180;

/// A ring buffer of the newest samples, which are `TicksApart` ticks apart.
template <typename Sample, std::size_t Capacity, int TicksApart = 1>
class History {
public:
    static constexpr double interval_s = TicksApart * tick_s;

    void add(const Sample& sample) {
        newest_ = (newest_ + 1) % Capacity;
        count_ = std::min(count_ + 1, Capacity);
        ring_[newest_] = sample;
    }

    void clear() { count_ = 0; }

    [[nodiscard]] std::size_t size() const { return count_; }
    /// From the oldest sample to the newest.
    [[nodiscard]] double seconds() const { return (static_cast<double>(count_) - 1) * interval_s; }

    /// The newest is 0. Past the oldest, it gives the oldest. There must be at least one.
    [[nodiscard]] const Sample& back(std::size_t samples) const {
        return ring_[(newest_ + Capacity - std::min(samples, count_ - 1)) % Capacity];
    }

    /// The sample that is nearest to that long before the newest.
    [[nodiscard]] const Sample& ago(double seconds) const {
        return back(static_cast<std::size_t>(std::lround(std::max(seconds, 0.0) / interval_s)));
    }

private:
    std::array<Sample, Capacity> ring_{};
    std::size_t newest_ = 0;
    std::size_t count_ = 0;
};

} // namespace marionette::game
