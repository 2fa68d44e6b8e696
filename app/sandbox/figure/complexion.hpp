#pragma once

#include <glm/vec3.hpp>

namespace marionette::figure {

inline constexpr glm::vec3 skin_colour{0.56F, 0.34F, 0.235F};
inline constexpr glm::vec3 nail_colour{0.66F, 0.43F, 0.36F};

} // namespace marionette::figure
