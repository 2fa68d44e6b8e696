#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace marionette::formats {

/// The existing file that a robot's file means by a `package://` or `file://` address, or by a plain path.
[[nodiscard]] std::optional<std::filesystem::path> find_mesh_file(std::string_view address,
                                                                  const std::filesystem::path& robot_file);

} // namespace marionette::formats
