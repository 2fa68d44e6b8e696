#pragma once

#include "ik/skeleton/skeleton.hpp"

namespace marionette {

/// A motion of one skeleton.
struct Clip {
    std::string name;
    double start = 0; ///< Seconds.
    double end = 0;
};

/// Overwrites what the clip moves in `pose`, which has a transform for each joint. Allocates nothing.
void sample(const Clip& clip, const Skeleton& skeleton, double time, std::span<Transform> pose);

} // namespace marionette
