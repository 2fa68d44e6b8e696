#pragma once

#include "engine/draw/camera.hpp"

#include <glm/vec4.hpp>

#include <cstdint>
#include <span>

namespace marionette::simulator {

/// How a colour lies in memory. Only the first two are not linear.
enum class TexelFormat : std::uint8_t {
    srgb_bgra8,
    srgb_rgba8,
    bgra8,
    rgba8,
    rgb10_a2,
    rg11_b10_float,
    rgba16,
    rgba16_float,
    rgba32_float
};

[[nodiscard]] std::size_t texel_size(TexelFormat format);

/// A view of packed rows. A cube's faces follow one another: +X, -X, +Y, -Y, +Z and -Z.
struct Texels {
    Extent size; ///< Of one face.
    TexelFormat format = TexelFormat::srgb_bgra8;
    std::span<const std::uint8_t> bytes;
    bool bottom_up = false; ///< The first row is the picture's lowest, as in OpenGL.

    /// Linear RGBA. Rows count from the top, and on through a cube's faces. What is not finite is made so.
    [[nodiscard]] glm::vec4 at(int x, int y) const;
    [[nodiscard]] const std::uint8_t* row(int y) const;
};

[[nodiscard]] float from_srgb(std::uint8_t byte);

/// A level outside 0 to 1 is clipped.
[[nodiscard]] std::uint8_t to_srgb(float level);

} // namespace marionette::simulator
