#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// A `.skel`, `.skin` or `.anim` file, with those beside it that belong to it (docs/skel.md).
Result<Model> read_skel_family(const std::filesystem::path& path, const LoadOptions& options);

} // namespace marionette::formats
