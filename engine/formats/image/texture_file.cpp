#include "engine/formats/image/texture_file.hpp"

#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/load_budget.hpp"
#include "engine/formats/io/text_file.hpp"
#include "engine/platform/paths.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <memory>

namespace marionette::formats {
namespace {

bool is_webp(std::string_view start) {
    return start.size() >= 12 && start.starts_with("RIFF") && start.substr(8, 4) == "WEBP";
}

/// For a texture that has its size.
Result<Texture> decode_webp(std::span<const unsigned char> bytes, Texture texture) {
    texture.pixels.resize(std::size_t{4} * texture.width * texture.height);
    if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), texture.pixels.data(), texture.pixels.size(),
                           4 * texture.width) == nullptr) {
        return Error{"the image is damaged, or is an animation"};
    }
    return texture;
}

} // namespace

Result<Texture> decode_texture(std::span<const unsigned char> bytes, std::string_view name) {
    Texture texture;
    const auto size = static_cast<int>(bytes.size());
    int channels = 0;
    const bool webp = is_webp({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    if ((webp ? WebPGetInfo(bytes.data(), bytes.size(), &texture.width, &texture.height)
              : stbi_info_from_memory(bytes.data(), size, &texture.width, &texture.height, &channels)) == 0) {
        return Error{"it is not a PNG, JPEG, WebP, TGA, BMP or GIF image"};
    }
    if (std::max(texture.width, std::abs(texture.height)) > max_texture_side) {
        return Error{fmt::format("it is larger than the limit of {} pixels a side", max_texture_side)};
    }
    if (!charge_for_image(
            std::uint64_t{4} * std::abs(texture.width) * std::abs(texture.height),
            fmt::format("the texture {} of {} by {} pixels", name, texture.width, std::abs(texture.height)))) {
        return Texture{1, 1, {0, 0, 0, 0}}; // A stand-in, in a model that will be read again.
    }
    if (webp) {
        return decode_webp(bytes, std::move(texture));
    }
    const std::unique_ptr<unsigned char, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes.data(), size, &texture.width, &texture.height, &channels, 4), stbi_image_free);
    if (!pixels || texture.width <= 0 || texture.height <= 0) {
        return Error{"the image is damaged"};
    }
    texture.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * texture.width * texture.height);
    return texture;
}

Result<std::string> read_image_file(const std::filesystem::path& path) {
    constexpr std::size_t enough_to_refuse = 64;
    Result<std::string> start = read_binary_file(path, enough_to_refuse);
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(start ? platform::open_for_reading(path) : nullptr,
                                                               std::fclose);
    return file && (is_webp(*start) || stbi_info_from_file(file.get(), &width, &height, &channels) != 0)
               ? read_binary_file(path)
               : start;
}

Result<Texture> read_texture_beside(const std::filesystem::path& owner, std::string name) {
    name = as_utf8(std::move(name));
    std::replace(name.begin(), name.end(), '\\', '/');
    const std::filesystem::path folder = platform::absolute_path(owner).parent_path();
    const std::filesystem::path bare = std::filesystem::path(name).filename();
    for (const std::filesystem::path& path : {folder / name, folder / bare, folder / "textures" / bare}) {
        if (const Result<std::string> bytes = read_image_file(path)) {
            return decode_texture({reinterpret_cast<const unsigned char*>(bytes->data()), bytes->size()}, name);
        }
    }
    return Error{"no such file"};
}

std::optional<std::size_t> TextureCache::find(const std::string& name, const std::function<Result<Texture>()>& read) {
    const auto [entry, is_new] = index_by_name_.try_emplace(name);
    if (is_new) {
        if (Result<Texture> texture = read()) {
            entry->second = model_.textures.size();
            model_.textures.push_back(std::move(*texture));
        } else {
            model_.warnings.push_back(
                fmt::format("{}: the texture {} is left out: {}", file_.string(), name, texture.error().message));
        }
    }
    return entry->second;
}

std::optional<std::size_t> TextureCache::find(const std::string& name) {
    return find(name, [&] { return read_texture_beside(file_, name); });
}

} // namespace marionette::formats
