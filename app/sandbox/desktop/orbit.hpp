#pragma once

#include "ik/body/heading.hpp"

#include <glm/vec2.hpp>

#include <algorithm>

namespace marionette::sandbox {

/// A camera that circles a point between the user and the scene.
class Orbit {
public:
    void turn(const glm::dvec2& pixels) {
        constexpr double radians_per_pixel = 0.006;
        yaw_ -= pixels.x * radians_per_pixel;
        pitch_ = std::clamp(pitch_ - pixels.y * radians_per_pixel, -1.5, 0.3);
    }

    void zoom(double notches) { distance_ = std::clamp(distance_ * std::pow(0.9, notches), 0.5, 4.0); }

    /// `anchor` is the sandbox's.
    [[nodiscard]] Rigid pose(const Rigid& anchor, const Vec3& head) const {
        const Vec3 centre = glm::mix(anchor * Vec3{0, 0, -0.5}, head, 0.5) - Vec3{0, 0.25, 0};
        return Rigid{centre, anchor.orientation * ik::yawed(yaw_) * ik::pitched(pitch_)} * Rigid{{0, 0, distance_}};
    }

private:
    double yaw_ = -2.3; ///< From in front and to the left, which shows the face and both arms.
    double pitch_ = -0.3;
    double distance_ = 1.6;
};

} // namespace marionette::sandbox
