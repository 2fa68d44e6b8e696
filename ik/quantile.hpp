#pragma once

#include <algorithm>
#include <vector>

namespace marionette::ik {

/// The value that `share` of the others are below, or 0 if there are none.
[[nodiscard]] inline double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.empty() ? 0 : values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

} // namespace marionette::ik
