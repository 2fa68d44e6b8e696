#pragma once

#include "engine/formats/assimp/assimp_library.hpp"
#include "engine/formats/image/texture_file.hpp"

namespace marionette::formats {

/// The triangles and paint of one mesh, and its weights if it has bones, which they count in order. Corners that are
/// alike become one vertex. Throws a Failure with the cause.
[[nodiscard]] Part part_of(const aiScene& scene, const aiMesh& mesh, bool keep_normals, TextureShelf& shelf);

} // namespace marionette::formats
