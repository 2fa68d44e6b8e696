#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

inline constexpr std::uintmax_t max_bvh_size = std::uintmax_t{2} << 30; ///< In bytes.

/// A skeleton of ball joints under a free root, then the `NAME_end` tips, and one clip if the file has frames.
/// It streams the file, and needs no library.
Result<Model> read_bvh(const std::filesystem::path& path);

} // namespace marionette::formats
