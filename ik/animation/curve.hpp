#pragma once

#include <vector>

namespace marionette {

/// What a curve does before its first key, or after its last.
enum class Extrapolation {
    constant,
    linear,       ///< Along the end key's outer slope.
    cycle,        ///< Repeats.
    cycle_offset, ///< Repeats, each time from the value where it ended.
    bounce,       ///< Repeats, backward every other time.
};

struct CurveKey {
    double time = 0;
    double value = 0;
    double slope_in = 0; ///< For each second.
    double slope_out = 0;
};

/// One number over time, as a cubic Hermite spline.
struct Curve {
    std::vector<CurveKey> keys; ///< In order of time. With none, the value is 0.
    Extrapolation before = Extrapolation::constant;
    Extrapolation after = Extrapolation::constant;
};

[[nodiscard]] double value_at(const Curve& curve, double time);

/// The cubic from `from` to `to` at `share` of the way. The tangents are slopes times the length of the span.
template <typename Value>
[[nodiscard]] Value hermite(const Value& from, const Value& leaving, const Value& arriving, const Value& to,
                            double share) {
    const double rest = 1 - share;
    return (from * (1 + 2 * share) + leaving * share) * (rest * rest) +
           (to * (1 + 2 * rest) - arriving * rest) * (share * share);
}

} // namespace marionette
