#pragma once

#include <glm/gtc/color_space.hpp>
#include <glm/vec3.hpp>

namespace marionette::formats {

/// For formats that store sRGB colours.
[[nodiscard]] inline glm::vec3 linear_from_srgb(const glm::vec3& colour) {
    return glm::convertSRGBToLinear(glm::clamp(colour, 0.0F, 1.0F));
}

[[nodiscard]] inline glm::vec3 srgb_from_linear(const glm::vec3& colour) {
    return glm::convertLinearToSRGB(colour, 2.4F); // GLM's default exponent is rounded, and does not round-trip.
}

} // namespace marionette::formats
