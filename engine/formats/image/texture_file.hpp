#pragma once

#include <marionette/model.hpp>

#include <span>

namespace marionette::formats {

inline constexpr int max_texture_side = 16384; ///< In pixels.

/// PNG, JPEG, WebP, TGA, BMP or GIF. The error gives only the cause. Past the load's budget, it throws a Failure that
/// calls the image `name`.
Result<Texture> decode_texture(std::span<const unsigned char> bytes, std::string_view name);

/// The bytes for `decode_texture`. Of a file that is no image, they are only the first few.
Result<std::string> read_image_file(const std::filesystem::path& path);

/// The image that the file `owner` calls `name`. A name from another machine, such as `C:\art\skin.png`, is also tried
/// beside `owner` and in its folder `textures`. The error gives only the cause.
Result<Texture> read_texture_beside(const std::filesystem::path& owner, std::string name);

/// Adds each of a file's images to its model once, with a warning in place of one that cannot be read.
class TextureCache {
public:
    TextureCache(Model& model, std::filesystem::path file) : model_(model), file_(std::move(file)) {}

    /// The index in Model::textures. `read` is called for a name that is new.
    std::optional<std::size_t> find(const std::string& name, const std::function<Result<Texture>()>& read);

    /// The same, by `read_texture_beside`.
    std::optional<std::size_t> find(const std::string& name);

private:
    Model& model_;
    std::filesystem::path file_;
    std::map<std::string, std::optional<std::size_t>> index_by_name_;
};

} // namespace marionette::formats
