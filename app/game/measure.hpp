#pragma once

#include "app/game/dice.hpp"

#include <marionette/geometry.hpp>

namespace marionette::game {

/// Where a fencer wants to stand. Measure is fencing's word for the distance between two fighters.
class Measure {
public:
    /// `place` is where it starts, facing the other. `restlessness` scales how far it drifts and how fast it circles.
    Measure(const Rigid& place, double restlessness);

    /// Now and then, chooses anew how far to drift in or out, and which way to circle.
    void wander(double now, Dice& dice);
    [[nodiscard]] double drift_m() const { return drift_m_; }

    /// The place that faces `head` from that far away, for a fencer who is at `position`.
    [[nodiscard]] Rigid place(const Vec3& position, const Vec3& head, double distance, bool circles);

private:
    Vec3 home_; ///< From the other fighter toward where it started.
    double restlessness_;
    double next_change_ = 0;
    double drift_m_ = 0;
    double bearing_ = 0; ///< Radians round from there.
    int way_round_ = 0;
};

} // namespace marionette::game
