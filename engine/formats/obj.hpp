#pragma once

#include "engine/core/result.hpp"
#include "engine/formats/surface.hpp"

#include <filesystem>

namespace marionette {

/// Every face of a Wavefront OBJ file as one mesh of triangles. Corners with no normal get smooth ones.
/// Materials and texture coordinates are left out.
Result<Mesh> read_obj(const std::filesystem::path& path);

/// The same faces, apart by material, with the diffuse colours of the MTL file. Missing normals are made with creases.
Result<std::vector<Surface>> read_obj_surfaces(const std::filesystem::path& path);

} // namespace marionette
