#pragma once

#include "engine/core/camera.hpp"

#include <cstdint>
#include <span>

namespace marionette {

/// Borrowed sRGB pixels of four bytes, in packed rows from the top. The fourth byte means nothing.
struct Picture {
    Extent size;
    std::span<const std::uint8_t> bytes;
    bool blue_first = false; ///< BGRA rather than RGBA.
};

} // namespace marionette
