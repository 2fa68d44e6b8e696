#pragma once

#include <marionette/geometry.hpp>

#include <algorithm>

namespace marionette::sandbox {

/// All points within `radius` of a line segment.
struct Capsule {
    Vec3 from{0};
    Vec3 to{0};
    double radius = 0;

    [[nodiscard]] Vec3 middle() const { return (from + to) / 2.0; }

    [[nodiscard]] Vec3 nearest_on_axis(const Vec3& point) const {
        const Vec3 axis = to - from;
        const double squared = glm::dot(axis, axis);
        return squared > 0 ? from + axis * std::clamp(glm::dot(point - from, axis) / squared, 0.0, 1.0) : from;
    }

    /// From its surface; below zero inside it.
    [[nodiscard]] double distance(const Vec3& point) const {
        return glm::distance(point, nearest_on_axis(point)) - radius;
    }
};

} // namespace marionette::sandbox
