#include "engine/formats/image/png.hpp"

#include <marionette/result.hpp>

#include <stb_image_write.h>

#include <vector>

namespace marionette::formats {
namespace {

std::string encode(int width, int height, int channels, const std::vector<std::uint8_t>& pixels) {
    std::string png;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };
    if (stbi_write_png_to_func(append, &png, width, height, channels, pixels.data(), 0) == 0) {
        throw Failure("cannot encode the picture: out of memory");
    }
    return png;
}

} // namespace

std::string encode_png(const Picture& picture) {
    const std::size_t red = picture.blue_first ? 2 : 0;
    std::vector<std::uint8_t> rgb;
    rgb.reserve(picture.bytes.size() / 4 * 3);
    for (std::size_t i = 0; i < picture.bytes.size(); i += 4) {
        rgb.insert(rgb.end(), {picture.bytes[i + red], picture.bytes[i + 1], picture.bytes[i + 2 - red]});
    }
    return encode(picture.size.width, picture.size.height, 3, rgb);
}

std::string encode_png(const Texture& texture) {
    return encode(texture.width, texture.height, 4, texture.pixels);
}

} // namespace marionette::formats
