#include "engine/simulator/graphics/texels.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace marionette::simulator {
namespace {

constexpr std::size_t encoding_steps = 8191; // Enough for every byte to survive decoding and encoding.
constexpr float brightest = 65504;           // The largest half float.

struct SrgbTables {
    SrgbTables() {
        for (std::size_t i = 0; i < decoded.size(); ++i) {
            decoded[i] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255)).x;
        }
        for (std::size_t i = 0; i < encoded.size(); ++i) {
            const float level = static_cast<float>(i) / encoding_steps;
            encoded[i] =
                static_cast<std::uint8_t>(std::lround(255 * glm::convertLinearToSRGB(glm::vec3(level), 2.4F).x));
        }
    }

    std::array<float, 256> decoded{};
    std::array<std::uint8_t, encoding_steps + 1> encoded{};
};

const SrgbTables srgb;

template <typename T>
T load(const std::uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// An unsigned float of 11 or 10 bits is a half float without its sign and its lowest bits.
float small_float(std::uint32_t word, int first_bit, int bits) {
    constexpr int unsigned_half_bits = 15;
    const std::uint32_t field = (word >> first_bit) & ((1U << bits) - 1);
    return glm::unpackHalf1x16(static_cast<std::uint16_t>(field << (unsigned_half_bits - bits)));
}

glm::vec4 made_finite(glm::vec4 colour) {
    for (int channel = 0; channel < 4; ++channel) {
        colour[channel] = colour[channel] > 0 ? std::min(colour[channel], brightest) : 0; // NaN fails the test too.
    }
    return colour;
}

} // namespace

std::size_t texel_size(TexelFormat format) {
    return format == TexelFormat::rgba32_float ? 16 : format >= TexelFormat::rgba16 ? 8 : 4;
}

const std::uint8_t* Texels::row(int y) const {
    const auto index = static_cast<std::size_t>(bottom_up ? size.height - 1 - y : y);
    return &bytes[index * static_cast<std::size_t>(size.width) * texel_size(format)];
}

glm::vec4 Texels::at(int x, int y) const {
    const std::uint8_t* texel = row(y) + static_cast<std::size_t>(x) * texel_size(format);
    switch (format) {
    case TexelFormat::srgb_bgra8:
        return {from_srgb(texel[2]), from_srgb(texel[1]), from_srgb(texel[0]), static_cast<float>(texel[3]) / 255};
    case TexelFormat::srgb_rgba8:
        return {from_srgb(texel[0]), from_srgb(texel[1]), from_srgb(texel[2]), static_cast<float>(texel[3]) / 255};
    case TexelFormat::bgra8:
        return glm::vec4(texel[2], texel[1], texel[0], texel[3]) / 255.0F;
    case TexelFormat::rgba8:
        return glm::vec4(texel[0], texel[1], texel[2], texel[3]) / 255.0F;
    case TexelFormat::rgb10_a2:
        return glm::unpackUnorm3x10_1x2(load<std::uint32_t>(texel));
    case TexelFormat::rg11_b10_float: {
        const auto word = load<std::uint32_t>(texel);
        return made_finite({small_float(word, 0, 11), small_float(word, 11, 11), small_float(word, 22, 10), 1});
    }
    case TexelFormat::rgba16:
        return glm::unpackUnorm4x16(load<std::uint64_t>(texel));
    case TexelFormat::rgba16_float:
        return made_finite(glm::unpackHalf4x16(load<std::uint64_t>(texel)));
    case TexelFormat::rgba32_float:
        break;
    }
    const auto levels = load<std::array<float, 4>>(texel);
    return made_finite({levels[0], levels[1], levels[2], levels[3]});
}

float from_srgb(std::uint8_t byte) {
    return srgb.decoded[byte];
}

std::uint8_t to_srgb(float level) {
    const float steps = (level > 0 ? std::min(level, 1.0F) : 0) * encoding_steps;
    return srgb.encoded[static_cast<std::size_t>(std::max(steps + 0.5F, 0.0F))];
}

} // namespace marionette::simulator
