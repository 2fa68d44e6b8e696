#pragma once

#include <glm/gtc/color_space.hpp>
#include <glm/vec3.hpp>

namespace marionette {

/// For formats whose colours are as a screen shows them.
[[nodiscard]] inline glm::vec3 linear_from_srgb(const glm::vec3& colour) {
    return glm::convertSRGBToLinear(glm::clamp(colour, 0.0F, 1.0F));
}

} // namespace marionette
