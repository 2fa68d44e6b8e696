#pragma once

#include "engine/core/result.hpp"
#include "engine/formats/surface.hpp"

#include <filesystem>

namespace marionette {

/// The triangles of an STL or COLLADA file, scaled by the file's unit and placed by its nodes. The axes stay the
/// file's, whichever it says is up.
Result<std::vector<Surface>> read_with_assimp(const std::filesystem::path& path);

} // namespace marionette
