#pragma once

#include <marionette/result.hpp>

#include <filesystem>

namespace marionette::formats {

inline constexpr std::uintmax_t max_binary_file_size = std::uintmax_t{1} << 30; ///< In bytes.

/// The size of a regular file that can be opened, and is within the limit. Otherwise throws a Failure.
std::uintmax_t checked_file_size(const std::filesystem::path& path);

Result<std::string> read_binary_file(const std::filesystem::path& path);

} // namespace marionette::formats
