#pragma once

#include <marionette/skeleton.hpp>

namespace marionette {

struct Subject {
    Skeleton skeleton;
    std::vector<int> effectors;
};

/// Blocked targets and followed paths, with positions and orientations. The cases go to each subject in turn.
void measure_worst_cases(const std::vector<Subject>& subjects);

} // namespace marionette
