#pragma once

#include "engine/formats/export.hpp"

namespace marionette::formats {

/// `write_obj` for a file at `path`. The user names only that file, so its MTL file and textures get names that
/// replace nobody's work: only what an earlier export to `path` wrote, and no one has changed since.
[[nodiscard]] Export write_obj_for(const Model& model, const std::filesystem::path& path);

} // namespace marionette::formats
