#pragma once

#include "engine/input/input.hpp"

#include <optional>

namespace marionette::sandbox {

/// A grip pose that never jumps because of tracking. A tracked hand passes through untouched; a lost one holds its
/// pose, and eases back when it returns.
class SteadyHand {
public:
    /// `resting` stands in for a hand that has never been tracked.
    [[nodiscard]] Rigid step(const HandInput& hand, const Rigid& resting, double dt);

private:
    std::optional<Rigid> shown_;
    bool lost_ = false;
    Rigid gap_;               ///< From the real hand to the shown one when it returned, along the world's axes.
    double easing_total_ = 0; ///< Seconds.
    double easing_left_ = 0;
};

} // namespace marionette::sandbox
