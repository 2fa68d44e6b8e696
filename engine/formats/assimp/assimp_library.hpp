#pragma once

#include "engine/formats/image/texture_file.hpp"

#include <marionette/result.hpp>

#include <assimp/scene.h>
#include <glm/mat4x4.hpp>

#include <filesystem>
#include <memory>
#include <optional>

namespace marionette::formats {

inline constexpr int max_collada_depth = 12'000; ///< assimp reads nodes by recursion.

using AssimpScene = std::unique_ptr<const aiScene, void (*)(const aiScene*)>;

/// Loads assimp when it is first needed: linked in, it nearly doubles the time that every command takes to start.
/// The scene's indices are valid, and its faces are triangles, lines and points. Throws a Failure.
AssimpScene import_with_assimp(const std::filesystem::path& path);

struct AssimpMaterial {
    std::optional<glm::vec3> colour; ///< Linear.
    std::string texture;             ///< Empty if there is none.
};

/// For a material of a scene from `import_with_assimp`.
[[nodiscard]] AssimpMaterial material_of(const aiMaterial& material);

[[nodiscard]] inline glm::dmat4 matrix_of(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// The triangles, material and skin weights of one mesh. The weights index the mesh's bones. Corners that are
/// identical become one vertex. Throws a Failure with the cause.
[[nodiscard]] Part part_of(const aiScene& scene, const aiMesh& mesh, bool keep_normals, TextureCache& cache);

} // namespace marionette::formats
