#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// The clip of an `.anim` file, for the skeleton of its `.skel` file.
Result<Clip> read_anim(const std::filesystem::path& path, const Skeleton& skeleton);

} // namespace marionette::formats
