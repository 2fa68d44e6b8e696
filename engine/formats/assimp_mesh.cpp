#include "engine/formats/assimp_mesh.hpp"

#include "engine/formats/colour.hpp"
#include "engine/formats/shared_library.hpp"
#include "engine/formats/words.hpp"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <memory>

namespace marionette {
namespace {

/// Loaded when first needed: linked in, assimp nearly doubles the time that every command takes to start.
class Assimp {
    template <typename Function>
    Function* find(Function*& /*for_its_type*/, const char* name) {
        void* const address = find_in_shared_library(MARIONETTE_ASSIMP_LIBRARY, name);
        complete = complete && address != nullptr;
        return reinterpret_cast<Function*>(address);
    }

public:
    bool complete = true;
    decltype(&aiCreatePropertyStore) create_settings = find(create_settings, "aiCreatePropertyStore");
    decltype(&aiReleasePropertyStore) release_settings = find(release_settings, "aiReleasePropertyStore");
    decltype(&aiSetImportPropertyInteger) set_integer = find(set_integer, "aiSetImportPropertyInteger");
    decltype(&aiImportFileExWithProperties) import_file = find(import_file, "aiImportFileExWithProperties");
    decltype(&aiReleaseImport) release_scene = find(release_scene, "aiReleaseImport");
    decltype(&aiGetErrorString) last_error = find(last_error, "aiGetErrorString");
    decltype(&aiGetMaterialColor) material_colour = find(material_colour, "aiGetMaterialColor");
    decltype(&aiGetMaterialString) material_string = find(material_string, "aiGetMaterialString");
};

std::optional<glm::vec3> colour_of(const Assimp& assimp, const aiMaterial* material) {
    aiString name;
    aiColor4D colour;
    assimp.material_string(material, AI_MATKEY_NAME, &name);
    if (std::string_view(name.C_Str()) == AI_DEFAULT_MATERIAL_NAME ||
        assimp.material_colour(material, AI_MATKEY_COLOR_DIFFUSE, &colour) != aiReturn_SUCCESS) {
        return std::nullopt;
    }
    return linear_from_srgb({colour.r, colour.g, colour.b});
}

Mesh triangles_of(const aiMesh& source, bool keep_normals) {
    Mesh mesh;
    for (unsigned vertex = 0; vertex < source.mNumVertices; ++vertex) {
        const aiVector3D& position = source.mVertices[vertex];
        mesh.positions.emplace_back(position.x, position.y, position.z);
        if (keep_normals && source.mNormals != nullptr) {
            const aiVector3D& normal = source.mNormals[vertex];
            mesh.normals.emplace_back(normal.x, normal.y, normal.z);
        }
    }
    for (unsigned index = 0; index < source.mNumFaces; ++index) {
        if (const aiFace& face = source.mFaces[index]; face.mNumIndices == 3) {
            mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    return mesh;
}

glm::dmat4 matrix_of(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

} // namespace

Result<std::vector<Surface>> read_with_assimp(const std::filesystem::path& path) {
    static const Assimp assimp;
    if (!assimp.complete) {
        return Error{
            fmt::format("{}: reading it needs {}, which is not installed", path.string(), MARIONETTE_ASSIMP_LIBRARY)};
    }
    const bool is_stl = lower_case(path.extension().string()) == ".stl"; // Its normals are those of flat facets.
    const std::unique_ptr<aiPropertyStore, decltype(assimp.release_settings)> settings(assimp.create_settings(),
                                                                                       assimp.release_settings);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           (is_stl ? 0U : unsigned{aiProcess_JoinIdenticalVertices});
    const std::unique_ptr<const aiScene, decltype(assimp.release_scene)> scene(
        assimp.import_file(path.string().c_str(), steps, nullptr, settings.get()), assimp.release_scene);
    if (!scene || scene->mRootNode == nullptr) {
        return Error{fmt::format("{}: this is not a whole {} file ({})", path.string(), is_stl ? "STL" : "COLLADA",
                                 assimp.last_error())};
    }
    std::vector<Surface> surfaces;
    std::vector<std::pair<const aiNode*, glm::dmat4>> pending{{scene->mRootNode, glm::dmat4(1)}};
    while (!pending.empty()) {
        const aiNode& node = *pending.back().first;
        const glm::dmat4 file_from_node = pending.back().second * matrix_of(node.mTransformation);
        pending.pop_back();
        for (unsigned index = 0; index < node.mNumMeshes; ++index) {
            const aiMesh& mesh = *scene->mMeshes[node.mMeshes[index]];
            surfaces.push_back({transformed(triangles_of(mesh, !is_stl), file_from_node),
                                colour_of(assimp, scene->mMaterials[mesh.mMaterialIndex])});
        }
        for (unsigned index = node.mNumChildren; index-- > 0;) {
            pending.emplace_back(node.mChildren[index], file_from_node);
        }
    }
    return surfaces;
}

} // namespace marionette
