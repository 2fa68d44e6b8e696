#pragma once

#include <marionette/geometry.hpp>

#include <span>
#include <string>
#include <string_view>

namespace marionette::formats {

/// Quoted and escaped.
[[nodiscard]] std::string json_string(std::string_view text);

/// With the replacement character for each byte that is not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// With the fewest digits that read back exactly.
[[nodiscard]] std::string json_list(std::span<const double> numbers);

[[nodiscard]] std::string json_point(const Vec3& point);

/// As `[x, y, z, w]`.
[[nodiscard]] std::string json_quaternion(const Quat& turn);

} // namespace marionette::formats
