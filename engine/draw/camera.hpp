#pragma once

#include <marionette/geometry.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

namespace marionette::inline draw {

struct Extent {
    int width = 0;
    int height = 0;

    bool operator==(const Extent&) const = default;
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] double aspect() const { return static_cast<double>(width) / height; }
};

/// Pixels, from the top left.
struct Rect {
    glm::dvec2 corner{0};
    glm::dvec2 size{0};

    [[nodiscard]] bool contains(const glm::dvec2& point) const {
        return point.x >= corner.x && point.y >= corner.y && point.x < corner.x + size.x && point.y < corner.y + size.y;
    }
};

/// The tangents of the angles from straight ahead to each edge. Left and down are normally negative.
struct FieldOfView {
    double left = -1;
    double right = 1;
    double up = 1;
    double down = -1;
};

struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1}; ///< Of unit length.
};

/// Looks along its -Z, with +Y up.
struct Camera {
    Rigid pose;
    FieldOfView fov;
};

/// The distances of depth 0 and depth 1.
inline constexpr double near_m = 0.03;
inline constexpr double far_m = 60;

/// To Vulkan's clip space: y down, depth from 0 to 1.
[[nodiscard]] glm::mat4 clip_from_world(const Camera& camera);

/// Through a point of the image, given from (0, 0) at the top left to (1, 1).
[[nodiscard]] Ray ray_through(const Camera& camera, const glm::dvec2& point);

} // namespace marionette::inline draw
