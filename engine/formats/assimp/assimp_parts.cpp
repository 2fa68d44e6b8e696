#include "engine/formats/assimp/assimp_library.hpp"

#include "engine/formats/polygon.hpp"
#include "ik/model/surface.hpp"

#include <cmath>
#include <unordered_map>

namespace marionette::formats {
namespace {

std::vector<std::vector<Influence>> influences_by_vertex(const aiMesh& mesh) {
    std::vector<std::vector<Influence>> by_vertex(mesh.mNumVertices);
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone) {
        for (const aiVertexWeight& given : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
            if (given.mVertexId < mesh.mNumVertices && std::isfinite(given.mWeight)) {
                by_vertex[given.mVertexId].push_back({bone, given.mWeight});
            }
        }
    }
    return by_vertex;
}

/// assimp's own step for this looks only at the geometry, and so mixes up the weights of vertices that coincide.
void add_joined_vertices(const aiMesh& source, bool keep_normals, Part& part) {
    const std::vector<std::vector<Influence>> influences = influences_by_vertex(source);
    std::unordered_map<std::string, std::uint32_t> index_by_bytes;
    Mesh& mesh = part.mesh;
    const auto add = [&](unsigned vertex) {
        const aiVector3D at = source.mVertices[vertex];
        const aiVector3D normal = keep_normals && source.HasNormals() ? source.mNormals[vertex] : aiVector3D();
        const aiVector3D uv = source.HasTextureCoords(0) ? source.mTextureCoords[0][vertex] : aiVector3D();
        if (!std::isfinite(at.x + at.y + at.z + uv.x + uv.y)) {
            throw Failure("a vertex is not a finite number");
        }
        const std::array numbers{at.x, at.y, at.z, normal.x, normal.y, normal.z, uv.x, uv.y};
        std::string bytes(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
        bytes.append(reinterpret_cast<const char*>(influences[vertex].data()),
                     influences[vertex].size() * sizeof(Influence));
        const auto [entry, is_new] =
            index_by_bytes.try_emplace(bytes, static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.indices.push_back(entry->second);
        if (!is_new) {
            return;
        }
        mesh.positions.emplace_back(at.x, at.y, at.z);
        mesh.normals.emplace_back(normal.x, normal.y, normal.z);
        if (source.HasTextureCoords(0)) {
            mesh.uvs.emplace_back(uv.x, 1 - uv.y);
        }
        if (source.HasBones()) {
            ik::append_influences(part.weights, influences[vertex]);
        }
    };
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            std::for_each(face.mIndices, face.mIndices + 3, add);
            continue;
        }
        std::vector<glm::vec3> corners;
        for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) {
            corners.emplace_back(source.mVertices[vertex].x, source.mVertices[vertex].y, source.mVertices[vertex].z);
        }
        for (const CornerTriple& triangle : triangulate_polygon(corners)) {
            for (const std::uint32_t corner : triangle) {
                add(face.mIndices[corner]);
            }
        }
    }
}

} // namespace

Part part_of(const aiScene& scene, const aiMesh& mesh, bool keep_normals, TextureCache& cache) {
    Part part;
    add_joined_vertices(mesh, keep_normals, part);
    const AssimpMaterial look = material_of(*scene.mMaterials[mesh.mMaterialIndex]);
    if (!look.texture.empty() && !part.mesh.uvs.empty()) {
        const aiTexture* const inside = scene.GetEmbeddedTexture(look.texture.c_str());
        const auto decode = [&] {
            return decode_texture({reinterpret_cast<const unsigned char*>(inside->pcData), inside->mWidth},
                                  look.texture);
        };
        // A height of zero marks the bytes of an image file.
        part.texture =
            inside != nullptr && inside->mHeight == 0 ? cache.find(look.texture, decode) : cache.find(look.texture);
    }
    part.colour = part.texture ? glm::vec3(1) : look.colour.value_or(ik::neutral_grey);
    return part;
}

} // namespace marionette::formats
