#pragma once

#include "engine/core/result.hpp"
#include "ik/skeleton/skeleton.hpp"

#include <string>
#include <string_view>

namespace marionette {

inline constexpr int max_skel_joints = 100'000;

/// Reads the text of a `.skel` file (docs/skel.md), which errors call `file_name`. The file's joints come first, in
/// its order, and then the `NAME_end` tips.
Result<Skeleton> parse_skel(std::string_view text, const std::string& file_name);

} // namespace marionette
