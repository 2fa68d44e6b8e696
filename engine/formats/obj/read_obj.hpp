#pragma once

#include <marionette/model.hpp>

#include <filesystem>

namespace marionette::formats {

/// Every face of a Wavefront OBJ file as one mesh of triangles. Corners with no normal get smooth ones.
/// Materials are left out.
Result<Mesh> read_obj(const std::filesystem::path& path);

/// The same faces, as a part for each object and material, coloured by the MTL file. Missing normals are made with
/// creases.
Result<Model> read_obj_model(const std::filesystem::path& path);

} // namespace marionette::formats
