#pragma once

#include "engine/draw/camera.hpp"

#include <optional>

namespace marionette::render {

/// What a camera sees in a mirror.
struct Reflection {
    glm::mat4 clip_from_world; ///< It reverses the winding, and clips what is behind the glass.
    Vec3 eye;                  ///< The reflected camera position.
    Rect glass;                ///< The glass's bounds in the image, from 0 to 1.
};

/// The glass spans -0.5 to 0.5 in X and Y, and faces +Z. Nothing if the camera is behind it or looks away.
[[nodiscard]] std::optional<Reflection> reflection_in(const glm::dmat4& world_from_glass, const Camera& camera);

} // namespace marionette::render
