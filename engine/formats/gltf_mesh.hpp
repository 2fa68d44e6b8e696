#pragma once

#include "engine/core/result.hpp"
#include "engine/formats/surface.hpp"

#include <filesystem>

namespace marionette {

/// The triangles of a glTF or GLB file's scene, placed by its nodes, with Y up. Skins and clips are left out.
Result<std::vector<Surface>> read_gltf_surfaces(const std::filesystem::path& path);

} // namespace marionette
