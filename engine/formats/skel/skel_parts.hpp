// The three files of the .skel family, each read alone. A reader that gives no Result throws a Failure.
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

/// Adds the part and the skin of a `.skin` file to a model that has the skeleton of its `.skel` file.
void read_skin(const std::filesystem::path& path, Model& model);

/// The clip of an `.anim` file, for the skeleton of its `.skel` file.
Clip read_anim(const std::filesystem::path& path, const Skeleton& skeleton);

} // namespace marionette::formats
