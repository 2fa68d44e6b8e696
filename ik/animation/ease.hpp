#pragma once

#include "ik/skeleton/skeleton.hpp"

namespace marionette {

struct JointSpeed {
    double turning = 3; ///< Radians a second.
    double sliding = 1; ///< The skeleton's units a second.
};

/// Moves `pose` toward `goal` for `seconds`, with no joint faster than `speed` and all due to arrive together.
/// Between two poses within limits, every pose on the way is too. Returns true once `pose` equals `goal` exactly.
bool ease_toward(const Skeleton& skeleton, std::span<Transform> pose, std::span<const Transform> goal,
                 const JointSpeed& speed, double seconds);

} // namespace marionette
