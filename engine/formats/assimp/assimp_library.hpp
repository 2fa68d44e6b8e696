#pragma once

#include "engine/formats/image/texture_file.hpp"

#include <marionette/result.hpp>

#include <assimp/scene.h>
#include <glm/mat4x4.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <set>

namespace marionette::formats {

inline constexpr int max_collada_depth = 12'000; ///< assimp reads nodes by recursion.

using AssimpScene = std::unique_ptr<const aiScene, void (*)(const aiScene*)>;

/// Loads assimp when it is first needed: linked in, it nearly doubles the time that every command takes to start.
/// If it is not installed, throws a Failure that names `path`.
void load_assimp(const std::filesystem::path& path);

/// The scene's indices are valid. Throws a Failure. A damaged file can
/// also crash it, so call it in a process of its own.
AssimpScene import_with_assimp(const std::filesystem::path& path, std::vector<std::string>& warnings);

/// `FILE: this is not a whole COLLADA file (cause)`.
[[nodiscard]] Failure damaged_file(const std::filesystem::path& path, std::string_view cause);

/// An STL file as assimp needs it: binary with nothing after its triangles, or text in lower-case UTF-8 that ends
/// with a whole facet. Throws a Failure.
[[nodiscard]] std::string normalised_stl(const std::filesystem::path& path, std::vector<std::string>& warnings);

struct AssimpMaterial {
    std::optional<glm::vec3> colour; ///< Linear.
    std::string texture;             ///< Empty if there is none.
    std::string normal_map;          ///< Likewise.
    std::string name;
    float opacity = 1;
    glm::vec3 emissive{0}; ///< Linear.
    std::string emissive_map;
    bool has_alpha_in_texture = false; ///< Its opacity map is `texture`.
    std::set<std::string> lost;        ///< The kinds of map that it has besides.
};

/// For a material of a scene from `import_with_assimp`.
[[nodiscard]] AssimpMaterial material_of(const aiMaterial& material);

[[nodiscard]] inline glm::dmat4 matrix_of(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// The triangles, material, skin weights and morph targets of one mesh. The weights index the mesh's bones, and the
/// targets its `mAnimMeshes`. Corners that are identical become one vertex. Throws a Failure with the cause.
/// Of an STL file, whose normals and colours are those of facets, it keeps neither.
[[nodiscard]] Part part_of(const aiScene& scene, const aiMesh& mesh, bool is_stl, TextureCache& cache);

/// Adds the kinds of thing that `mesh` and its material have, and the part that `part_of` made for `model` has not.
void note_losses(const aiScene& scene, const aiMesh& mesh, bool is_stl, const Part& part, const Model& model,
                 std::set<std::string>& lost);

} // namespace marionette::formats
