// Distances between convex shapes.
#pragma once

#include "ik/skeleton/segment.hpp"

#include <array>
#include <span>
#include <vector>

namespace marionette::ik {

/// Points, laid out to find the farthest along a direction, which is most of the work in a collision check.
class PointSet {
public:
    PointSet() = default;
    explicit PointSet(std::span<const Vec3> points);

    void add(const Vec3& point);
    /// Points are compared in single precision, so it may pick one that is a micrometre short.
    [[nodiscard]] const Vec3& support(const Vec3& direction) const;
    [[nodiscard]] const std::vector<Vec3>& all() const { return points_; }

private:
    using Floats = float __attribute__((vector_size(16)));

    std::vector<Vec3> points_;
    std::vector<std::array<Floats, 3>> blocks_; ///< X, Y and Z of four points, from the first point.
};

/// The convex hull of the points, grown by the radius.
struct Hull {
    PointSet points;
    double radius = 0;
    Capsule bounds; ///< It contains the hull.
};

[[nodiscard]] Hull make_hull(std::span<const Vec3> points, double radius);

/// Some of the points, such that no other is more than `tolerance` outside their hull.
[[nodiscard]] std::vector<Vec3> hull_corners(std::span<const Vec3> points, double tolerance);

/// The gap between two shapes, A and B.
struct Gap {
    double distance = 0;  ///< Never more than the true one. Zero or less if they overlap, but then it is not the depth.
    Vec3 normal{0, 0, 1}; ///< From B toward A.
    Vec3 point{0};        ///< On A's surface.
};

[[nodiscard]] inline Capsule operator*(const Rigid& a_from_b, const Capsule& in_b) {
    return {{a_from_b * in_b.axis.from, a_from_b * in_b.axis.to}, in_b.radius};
}

[[nodiscard]] Gap gap_between(const Capsule& a, const Capsule& b);

/// By the Gilbert-Johnson-Keerthi algorithm, in A's frame. `guess` is a likely normal, such as the last one. It stops
/// once it has shown the distance to be `enough`, or to be within `tolerance` of the true one.
[[nodiscard]] Gap gap_between(const Hull& a, const Hull& b, const Rigid& a_from_b, const Vec3& guess, double enough,
                              double tolerance);

} // namespace marionette::ik
