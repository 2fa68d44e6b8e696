#pragma once

#include "app/game/history.hpp"

#include <marionette/geometry.hpp>

namespace marionette::game {

/// The rule against flailing: a gauge that fills while a person's blade keeps moving to no effect, and empties while it
/// rests. The blade is wild from when the gauge is full until it is half empty.
class Wildness {
public:
    /// Call it on every tick. Poses are from the floor under the head, so that footwork does not count. The pose is not
    /// `continuous` if it has jumped.
    void watch(const Rigid& sword, bool continuous, const Vec3& target, bool is_attacked);
    /// A stroke was stopped.
    void on_blocked();
    /// A block or a riposte shows that the motion had a point.
    void on_success();

    /// Full at 1.
    [[nodiscard]] double level() const { return level_; }
    /// The share of its commitment that a blow keeps.
    [[nodiscard]] double composure() const;
    [[nodiscard]] bool is_wild() const { return is_wild_; }

private:
    History<Rigid, 9> recent_; ///< Long enough that tracking's jitter is not taken for motion.
    double speed_ = 0;
    bool is_passing_ = false; ///< The blade is sweeping past its target.
    double since_pass_s_ = 1e9;
    double level_ = 0;
    bool is_wild_ = false;
};

} // namespace marionette::game
