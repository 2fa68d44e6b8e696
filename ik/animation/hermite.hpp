#pragma once

namespace marionette::ik {

/// The cubic from `from` to `to` at `share` of the way. The tangents are slopes times the length of the span.
template <typename Value>
[[nodiscard]] Value hermite(const Value& from, const Value& leaving, const Value& arriving, const Value& to,
                            double share) {
    const double rest = 1 - share;
    return (from * (1 + 2 * share) + leaving * share) * (rest * rest) +
           (to * (1 + 2 * rest) - arriving * rest) * (share * share);
}

} // namespace marionette::ik
