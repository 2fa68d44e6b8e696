#pragma once

#include "app/game/history.hpp"

#include <marionette/geometry.hpp>

#include <optional>

namespace marionette::game {

/// Finds the period of a point's motion, by comparing where it is with where it was at each lag. This is the difference
/// function of pitch detection (de Cheveigné and Kawahara, "YIN", 2002), as a running mean.
class Rhythm {
public:
    static constexpr double longest_period_s = 5;

    /// Call it on every tick.
    void watch(const Vec3& point);

    /// While the motion is large and has repeated.
    [[nodiscard]] std::optional<double> period_s() const { return period_s_; }

private:
    static constexpr int ticks_apart = 4;
    static constexpr std::size_t lags = 226; // Enough for the longest period.

    History<Vec3, lags, ticks_apart> path_;
    std::array<double, lags> mismatch_{}; ///< The mean squared distance between samples that far apart.
    int ticks_ = 0;
    std::optional<double> period_s_;
};

} // namespace marionette::game
