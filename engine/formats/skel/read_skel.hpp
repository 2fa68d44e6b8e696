#pragma once

#include <marionette/model.hpp>

#include <string>
#include <string_view>

namespace marionette::formats {

inline constexpr std::array<std::string_view, 8> skel_keywords{"balljoint", "offset",    "boxmin",    "boxmax",
                                                               "pose",      "rotxlimit", "rotylimit", "rotzlimit"};

/// Reads the text of a `.skel` file (docs/skel.md), which errors call `file_name`. The file's joints come first, in
/// its order, and then the `NAME_end` tips.
Result<Skeleton> parse_skel(std::string_view text, const std::string& file_name);

/// Of a skeleton from `parse_skel`: how many joints come before the tips.
[[nodiscard]] int own_joint_count(const Skeleton& skeleton);

} // namespace marionette::formats
