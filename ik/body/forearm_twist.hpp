#pragma once

#include <optional>

namespace marionette::ik {

/// The twist of a forearm's skin. It equals the hand's roll, except where that wraps: there the skin twists a little
/// further, and then unwinds the full turn over several frames.
class ForearmTwist {
public:
    /// `roll` is from `hand_roll`. `seconds` since the last step may be zero. A hand that jumps is followed at once.
    [[nodiscard]] double step(double roll, double seconds);

private:
    std::optional<double> unwrapped_; ///< The roll, continued past where it wraps.
    double left_to_unwind_ = 0;
};

} // namespace marionette::ik
