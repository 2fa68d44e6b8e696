#pragma once

#include "engine/draw/camera.hpp"

#include <cstdint>
#include <span>

namespace marionette::inline draw {

/// A view of four-byte sRGB pixels, in packed rows from the top. The fourth byte is ignored.
struct Picture {
    Extent size;
    std::span<const std::uint8_t> bytes;
    bool blue_first = false; ///< BGRA rather than RGBA.
};

[[nodiscard]] inline std::size_t byte_count(Extent size) {
    return 4 * static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
}

} // namespace marionette::inline draw
