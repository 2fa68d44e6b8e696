#pragma once

#include "app/game/history.hpp"

#include <marionette/geometry.hpp>

#include <optional>

namespace marionette::game {

/// Finds the period of a point's motion, by comparing where it is with where it was at each lag. This is the difference
/// function of pitch detection (de Cheveigné and Kawahara, "YIN", 2002), as a running mean.
class Rhythm {
public:
    /// Call it on every tick.
    void watch(const Vec3& point);

    /// While the motion is large and has repeated.
    [[nodiscard]] std::optional<double> period_s() const { return period_s_; }
    /// Where the point will be that long after it was last watched, if it has a period.
    [[nodiscard]] std::optional<Vec3> predict(double ahead_s) const;

private:
    static constexpr int ticks_apart = 4;
    static constexpr std::size_t lags = 451; // The longest period is 10 s.

    History<Vec3, lags, ticks_apart> path_;
    std::array<double, lags> mismatch_{}; ///< The mean squared distance between samples that far apart.
    int ticks_ = 0;
    std::optional<double> period_s_;
};

} // namespace marionette::game
