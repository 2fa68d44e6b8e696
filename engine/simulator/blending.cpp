#include "engine/simulator/blending.hpp"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace marionette::simulator {
namespace {

constexpr std::size_t encoding_steps = 8191; // Enough for every byte to survive decoding and encoding.

struct Tables {
    Tables() {
        for (std::size_t i = 0; i < plain.size(); ++i) {
            plain[i] = static_cast<float>(i) / 255;
            decoded[i] = glm::convertSRGBToLinear(glm::vec3(plain[i])).x;
        }
        for (std::size_t i = 0; i < encoded.size(); ++i) {
            const float level = static_cast<float>(i) / encoding_steps;
            encoded[i] =
                static_cast<std::uint8_t>(std::lround(255 * glm::convertLinearToSRGB(glm::vec3(level), 2.4F).x));
        }
    }

    std::array<float, 256> plain{};
    std::array<float, 256> decoded{};
    std::array<std::uint8_t, encoding_steps + 1> encoded{};
};

/// Whether eye and image pixels coincide, as when a program submits the recommended size, pose and field of view.
bool is_pixel_aligned(const LayerImage& layer, Extent size) {
    constexpr double tolerance = 0.02; // Pixels.
    const std::array<glm::dvec2, 4> corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
    return layer.image.size == size && std::all_of(corners.begin(), corners.end(), [&](const glm::dvec2& corner) {
               const glm::dvec3 seen = layer.image_from_eye * glm::dvec3(corner, 1);
               const glm::dvec2 miss = (glm::dvec2(seen) / seen.z - corner) * glm::dvec2(size.width, size.height);
               return seen.z > 0 && glm::length(miss) < tolerance;
           });
}

void copy_over(const Picture& image, const EyePixels& eye) {
    const std::size_t row_bytes = byte_count({eye.size.width, 1});
    for (std::size_t y = 0; std::cmp_less(y, eye.size.height); ++y) {
        std::uint8_t* row = eye.first + y * eye.row_bytes;
        std::memcpy(row, &image.bytes[y * row_bytes], row_bytes);
        for (std::size_t i = 0; !image.blue_first && i < row_bytes; i += 4) {
            std::swap(row[i], row[i + 2]);
        }
    }
}

/// A bilinear sample, as linear premultiplied BGRA.
glm::vec4 sample(const LayerImage& layer, const glm::dvec2& point, const Tables& tables) {
    const Picture& image = layer.image;
    const std::array<float, 256>& level = layer.linear ? tables.plain : tables.decoded;
    const std::size_t blue = image.blue_first ? 0 : 2;
    const auto texel = [&](int x, int y) {
        const std::uint8_t* bytes = &image.bytes[byte_count({image.size.width, y}) + byte_count({x, 1})];
        const float alpha = layer.alpha == Alpha::ignored ? 1 : tables.plain[bytes[3]];
        const glm::vec3 colour{level[bytes[blue]], level[bytes[1]], level[bytes[2 - blue]]};
        return glm::vec4(layer.alpha == Alpha::straight ? colour * alpha : colour, alpha);
    };
    const glm::ivec2 last{image.size.width - 1, image.size.height - 1};
    const glm::dvec2 place = glm::clamp(point * glm::dvec2(last + 1) - 0.5, glm::dvec2(0), glm::dvec2(last));
    const glm::ivec2 low(place);
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::vec2 fraction(place - glm::dvec2(low));
    return glm::mix(glm::mix(texel(low.x, low.y), texel(high.x, low.y), fraction.x),
                    glm::mix(texel(low.x, high.y), texel(high.x, high.y), fraction.x), fraction.y);
}

} // namespace

void blend_layer(const LayerImage& layer, const EyePixels& eye) {
    if (layer.alpha == Alpha::ignored && !layer.linear && is_pixel_aligned(layer, eye.size)) {
        copy_over(layer.image, eye);
        return;
    }
    static const Tables tables;
    for (int y = 0; y < eye.size.height; ++y) {
        std::uint8_t* pixel = eye.first + static_cast<std::size_t>(y) * eye.row_bytes;
        for (int x = 0; x < eye.size.width; ++x, pixel += 4) {
            const glm::dvec3 seen =
                layer.image_from_eye * glm::dvec3((x + 0.5) / eye.size.width, (y + 0.5) / eye.size.height, 1);
            // Written so that infinity or NaN, as from a layer of zero size, counts as outside.
            const bool inside = seen.z > 0 && seen.x >= 0 && seen.x <= seen.z && seen.y >= 0 && seen.y <= seen.z;
            if (!inside || !std::isfinite(seen.z)) {
                continue;
            }
            const glm::vec4 colour = sample(layer, glm::dvec2(seen) / seen.z, tables);
            for (int channel = 0; channel < 3; ++channel) {
                const float level = std::min(colour[channel] + tables.decoded[pixel[channel]] * (1 - colour.a), 1.0F);
                pixel[channel] =
                    tables.encoded[static_cast<std::size_t>(std::max(level * encoding_steps + 0.5F, 0.0F))];
            }
        }
    }
}

} // namespace marionette::simulator
