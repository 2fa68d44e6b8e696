#pragma once

#include <marionette/result.hpp>

#include <filesystem>

namespace marionette::formats {

inline constexpr std::uintmax_t max_binary_file_size = std::uintmax_t{1} << 30; ///< In bytes.

/// The size of a regular file that can be opened, and is within the limit. Otherwise throws a Failure.
std::uintmax_t checked_file_size(const std::filesystem::path& path);

/// The file's bytes, or the first `most` of them.
Result<std::string> read_binary_file(const std::filesystem::path& path, std::uintmax_t most = max_binary_file_size);

/// The undecoded bytes of a text that should open with one of the letters in `openings`, such as "<" for XML. A large
/// file is read only as far as it looks like that, which is enough for a parser to say what is wrong.
Result<std::string> read_while_text(const std::filesystem::path& path, std::string_view openings);

} // namespace marionette::formats
