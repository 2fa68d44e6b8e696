// Where a ray from the eye meets each kind of layer. All is in the layer's own frame.
#pragma once

#include "engine/draw/camera.hpp"

#include <optional>
#include <variant>

namespace marionette::simulator {

/// From (0, 0) at an image's top left to (1, 1).
struct ImagePoint {
    glm::dvec2 place{0};
    int face = 0; ///< Of a cube.
};

// Each `hit` gives nothing for a ray that misses the image, or meets it from behind. `direction` may have any length.

/// One view of a projection. It is treated as infinitely far, so only the head's rotation moves it.
struct ViewShape {
    FieldOfView tangents;

    [[nodiscard]] std::optional<ImagePoint> hit(const Vec3& eye, const Vec3& direction) const;
};

struct QuadShape {
    glm::dvec2 size;

    [[nodiscard]] std::optional<ImagePoint> hit(const Vec3& eye, const Vec3& direction) const;
};

/// About the Y axis, with the image's middle toward -Z.
struct CylinderShape {
    double radius; ///< 0 and infinity are both infinitely far.
    double central_angle;
    double aspect_ratio;

    [[nodiscard]] std::optional<ImagePoint> hit(const Vec3& eye, const Vec3& direction) const;
};

/// An equirectangular image. That of the whole sphere has its middle toward -Z; `scale` and then `bias` lead from a
/// place in it to the place in this one.
struct SphereShape {
    double radius; ///< As a cylinder's.
    glm::dvec2 scale;
    glm::dvec2 bias;

    /// The image that spans a longitude centred on -Z, between two latitudes.
    [[nodiscard]] static SphereShape spanning(double radius, double longitude, double upper, double lower);
    [[nodiscard]] std::optional<ImagePoint> hit(const Vec3& eye, const Vec3& direction) const;
};

/// Infinitely far, and looked up as Vulkan and OpenGL look up a cube map.
struct CubeShape {
    [[nodiscard]] static std::optional<ImagePoint> hit(const Vec3& eye, const Vec3& direction);
};

using LayerShape = std::variant<ViewShape, QuadShape, CylinderShape, SphereShape, CubeShape>;

} // namespace marionette::simulator
