// Files that are written under a temporary name, and that a program which is killed must not leave behind.
#pragma once

#include <filesystem>

namespace marionette::platform {

/// In the same folder, as a rename is atomic only within one disk.
[[nodiscard]] std::filesystem::path unfinished_name_beside(const std::filesystem::path& destination);

/// `path` must stay alive and unchanged until it is given to `keep_if_killed`.
void remove_if_killed(const std::filesystem::path& path);
void keep_if_killed(const std::filesystem::path& path);

/// Safe in a signal handler.
void for_each_unfinished_file(void (*visit)(const std::filesystem::path::value_type* path));

} // namespace marionette::platform
