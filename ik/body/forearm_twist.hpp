#pragma once

#include <optional>

namespace marionette::ik {

/// How far a forearm's skin is twisted. That is the hand's roll, except where the roll wraps round: there the skin
/// winds on a little, and then unwinds the whole turn over several frames.
class ForearmTwist {
public:
    /// `roll` is from `hand_roll`. `seconds` since the last step may be zero. A hand that jumps is followed at once.
    [[nodiscard]] double step(double roll, double seconds);

private:
    std::optional<double> wound_; ///< The roll, counted on past where it wraps.
    double left_to_unwind_ = 0;
};

} // namespace marionette::ik
