#pragma once

#include <cstdint>
#include <vector>

namespace marionette {

/// sRGB pixels of red, green, blue and alpha, in packed rows from the top. It repeats beyond its edges.
struct Texture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

} // namespace marionette
