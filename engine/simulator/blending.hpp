#pragma once

#include "engine/draw/picture.hpp"

#include <glm/mat3x3.hpp>

namespace marionette::simulator {

enum class Alpha : std::uint8_t { ignored, premultiplied, straight };

/// An image as one eye sees it.
struct LayerImage {
    Picture image;
    bool linear = false; ///< Its bytes are not sRGB.
    Alpha alpha = Alpha::ignored;
    /// A homography from eye to image coordinates, both from 0 to 1 from the top left. w > 0 in front of the eye.
    glm::dmat3 image_from_eye{1};
};

/// One eye's pixels, which are sRGB in BGRA order.
struct EyePixels {
    std::uint8_t* first = nullptr;
    Extent size;
    std::size_t row_bytes = 0;
};

/// Filters and blends in linear light.
void blend_layer(const LayerImage& layer, const EyePixels& eye);

} // namespace marionette::simulator
