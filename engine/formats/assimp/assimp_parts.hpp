#pragma once

#include "engine/formats/assimp/assimp_library.hpp"
#include "engine/formats/image/texture_file.hpp"

namespace marionette::formats {

/// The triangles, material and skin weights of one mesh. The weights index the mesh's bones. Corners that are
/// identical become one vertex. Throws a Failure with the cause.
[[nodiscard]] Part part_of(const aiScene& scene, const aiMesh& mesh, bool keep_normals, TextureCache& cache);

} // namespace marionette::formats
