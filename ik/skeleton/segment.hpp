#pragma once

#include <marionette/geometry.hpp>

#include <algorithm>

namespace marionette::ik {

struct Segment {
    Vec3 from{0};
    Vec3 to{0};
};

/// All points within `radius` of a segment.
struct Capsule {
    Segment axis;
    double radius = 0;
};

/// The shortest segment that joins `a` to `b`.
[[nodiscard]] inline Segment closest_points(const Segment& a, const Segment& b) {
    constexpr double tiny = 1e-12;
    const Vec3 u = a.to - a.from;
    const Vec3 v = b.to - b.from;
    const Vec3 w = a.from - b.from;
    const double uu = std::max(glm::dot(u, u), tiny);
    const double vv = std::max(glm::dot(v, v), tiny);
    const double uv = glm::dot(u, v);
    const double determinant = uu * vv - uv * uv;
    // The closest points of the two lines, each then clamped to its segment.
    double s = determinant > tiny ? std::clamp((uv * glm::dot(v, w) - vv * glm::dot(u, w)) / determinant, 0.0, 1.0) : 0;
    const double t = std::clamp((uv * s + glm::dot(v, w)) / vv, 0.0, 1.0);
    s = std::clamp((uv * t - glm::dot(u, w)) / uu, 0.0, 1.0);
    return {a.from + s * u, b.from + t * v};
}

} // namespace marionette::ik
