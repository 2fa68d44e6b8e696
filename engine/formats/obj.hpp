#pragma once

#include "engine/core/result.hpp"
#include "ik/skin/mesh.hpp"

#include <filesystem>

namespace marionette {

/// Every face of a Wavefront OBJ file as one mesh of triangles. Corners with no normal get smooth ones.
/// Materials and texture coordinates are left out.
Result<Mesh> read_obj(const std::filesystem::path& path);

} // namespace marionette
