#pragma once

namespace marionette::ik {

/// Cubic Hermite interpolation. The tangents are slopes multiplied by the length of the interval.
template <typename Value>
[[nodiscard]] Value hermite(const Value& from, const Value& from_tangent, const Value& to_tangent, const Value& to,
                            double t) {
    const double u = 1 - t;
    return (from * (1 + 2 * t) + from_tangent * t) * (u * u) + (to * (1 + 2 * u) - to_tangent * u) * (t * t);
}

} // namespace marionette::ik
