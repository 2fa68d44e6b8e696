// Use these in place of the standard library's `absolute` and `canonical`. On Windows, GCC's turn a network path such
// as \\server\share into a local one, and follow no links.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace marionette::platform {

/// Between the folders in a variable such as PATH.
extern const char path_list_separator;

/// A relative `path` starts from `folder`, or else from the current one.
[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path,
                                                  const std::filesystem::path& folder = {});

/// Absolute, and with no `.` or `..`.
[[nodiscard]] std::filesystem::path normal_path(const std::filesystem::path& path,
                                                const std::filesystem::path& folder = {});

/// The same, with links followed as far as the path exists and can be read.
[[nodiscard]] std::filesystem::path resolved_path(const std::filesystem::path& path);

/// The same, but nothing unless every link could be followed to something that exists.
[[nodiscard]] std::optional<std::filesystem::path> real_path(const std::filesystem::path& path);

/// In bytes. Nothing if it is no file. On Windows, GCC's `file_size` gives 0 for a link.
[[nodiscard]] std::optional<std::uintmax_t> size_of(const std::filesystem::path& path);

/// A name for the file that any program can open, even one on Windows that knows only its own language's letters.
[[nodiscard]] std::string name_for_any_program(const std::filesystem::path& path);

/// Whether a file manager leaves it out.
[[nodiscard]] bool is_hidden(const std::filesystem::path& path);

/// If the folder is the top of a drive, the names of the others, such as `D:`. Linux has none.
[[nodiscard]] std::vector<std::string> drives_beside(const std::filesystem::path& folder);

/// As `fopen`, for reading bytes.
[[nodiscard]] std::FILE* open_for_reading(const std::filesystem::path& path);

} // namespace marionette::platform
