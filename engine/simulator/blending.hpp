#pragma once

#include "engine/draw/picture.hpp"

#include <glm/mat3x3.hpp>

namespace marionette::simulator {

enum class Alpha : std::uint8_t { ignored, premultiplied, straight };

/// An image as one eye sees it.
struct Overprint {
    Picture image;
    bool linear = false; ///< Its bytes are not sRGB.
    Alpha alpha = Alpha::ignored;
    /// From (x, y, 1) in the eye to w (x, y, 1) in the image, each from 0 to 1 and from the top left. In front, w > 0.
    glm::dmat3 image_from_eye{1};
};

/// One eye's pixels, which are sRGB in BGRA order.
struct EyePixels {
    std::uint8_t* first = nullptr;
    Extent size;
    std::size_t row_bytes = 0;
};

/// Filters and blends in linear light.
void lay_over(const Overprint& overprint, const EyePixels& eye);

} // namespace marionette::simulator
