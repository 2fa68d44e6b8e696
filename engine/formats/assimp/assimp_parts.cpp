#include "engine/formats/assimp/assimp_library.hpp"

#include "engine/formats/image/colour.hpp"
#include "engine/formats/polygon.hpp"
#include "engine/formats/simple_looks.hpp"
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

glm::vec3 vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

/// What each blend shape adds to a vertex's position and normal. assimp has whole meshes.
struct ShapeOffset {
    std::uint32_t shape;
    glm::vec3 position;
    glm::vec3 normal;
};

std::vector<ShapeOffset> offsets_at(const aiMesh& mesh, unsigned vertex) {
    std::vector<ShapeOffset> offsets;
    for (std::uint32_t index = 0; index < mesh.mNumAnimMeshes; ++index) {
        const aiAnimMesh& shape = *mesh.mAnimMeshes[index];
        if (!shape.HasPositions() || shape.mNumVertices != mesh.mNumVertices) {
            continue;
        }
        const bool is_relative = mesh.mMethod == aiMorphingMethod_MORPH_RELATIVE;
        ShapeOffset offset{index, vector_of(shape.mVertices[vertex]), glm::vec3(0)};
        offset.position -= is_relative ? glm::vec3(0) : vector_of(mesh.mVertices[vertex]);
        if (shape.HasNormals() && mesh.HasNormals() && !is_relative) {
            offset.normal = vector_of(shape.mNormals[vertex] - mesh.mNormals[vertex]);
        }
        if (!std::isfinite(glm::length(offset.position) + glm::length(offset.normal))) {
            throw Failure("a vertex of a blend shape is not a finite number");
        }
        if (offset.position != glm::vec3(0)) {
            offsets.push_back(offset);
        }
    }
    return offsets;
}

std::span<const aiColor4D> colours_of(const aiMesh& mesh) {
    return {mesh.mColors[0], mesh.HasVertexColors(0) ? mesh.mNumVertices : 0};
}

/// Exporters fill a layer that nobody painted with white, or with black.
bool is_painted(const aiMesh& mesh) {
    const auto is_all = [&](float level) {
        return std::ranges::all_of(colours_of(mesh), [&](const aiColor4D& colour) {
            return colour.r == level && colour.g == level && colour.b == level;
        });
    };
    return !is_all(1) && !is_all(0);
}

glm::vec3 linear_colour(const aiColor4D& colour) {
    return std::isfinite(colour.r + colour.g + colour.b) ? linear_from_srgb({colour.r, colour.g, colour.b})
                                                         : glm::vec3(1);
}

/// assimp's own step for this looks only at the geometry, and so mixes up the weights of vertices that coincide.
void add_joined_vertices(const aiMesh& source, bool keep_normals, bool keep_colours, Part& part) {
    const std::vector<std::vector<Influence>> influences = influences_by_vertex(source);
    std::unordered_map<std::string, std::uint32_t> index_by_bytes;
    Mesh& mesh = part.mesh;
    for (std::size_t shape = 0; shape < source.mNumAnimMeshes; ++shape) {
        mesh.targets.push_back({shape});
    }
    const auto add = [&](unsigned vertex) {
        const aiVector3D at = source.mVertices[vertex];
        const aiVector3D normal = keep_normals && source.HasNormals() ? source.mNormals[vertex] : aiVector3D();
        const aiVector3D uv = source.HasTextureCoords(0) ? source.mTextureCoords[0][vertex] : aiVector3D();
        if (!std::isfinite(at.x + at.y + at.z + uv.x + uv.y)) {
            throw Failure("a vertex is not a finite number");
        }
        const glm::vec3 colour = keep_colours ? linear_colour(source.mColors[0][vertex]) : glm::vec3(1);
        const std::array numbers{at.x, at.y, at.z,     normal.x, normal.y, normal.z,
                                 uv.x, uv.y, colour.r, colour.g, colour.b};
        std::string bytes(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
        bytes.append(reinterpret_cast<const char*>(influences[vertex].data()),
                     influences[vertex].size() * sizeof(Influence));
        const std::vector<ShapeOffset> offsets = offsets_at(source, vertex);
        bytes.append(reinterpret_cast<const char*>(offsets.data()), offsets.size() * sizeof(ShapeOffset));
        const auto [entry, is_new] =
            index_by_bytes.try_emplace(bytes, static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.indices.push_back(entry->second);
        if (!is_new) {
            return;
        }
        for (const ShapeOffset& offset : offsets) {
            MorphTarget& target = mesh.targets[offset.shape];
            target.vertices.push_back(entry->second);
            target.positions.push_back(offset.position);
            target.normals.push_back(offset.normal);
        }
        mesh.positions.emplace_back(at.x, at.y, at.z);
        mesh.normals.emplace_back(normal.x, normal.y, normal.z);
        if (source.HasTextureCoords(0)) {
            mesh.uvs.emplace_back(uv.x, 1 - uv.y);
        }
        if (keep_colours) {
            mesh.colours.emplace_back(colour, 1);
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

std::optional<std::size_t> texture_named(const aiScene& scene, const std::string& name, TextureCache& cache) {
    if (name.empty()) {
        return std::nullopt;
    }
    const aiTexture* const inside = scene.GetEmbeddedTexture(name.c_str());
    const auto decode = [&] {
        return decode_texture({reinterpret_cast<const unsigned char*>(inside->pcData), inside->mWidth}, name);
    };
    // A height of zero marks the bytes of an image file.
    return inside != nullptr && inside->mHeight == 0 ? cache.find(name, decode) : cache.find(name);
}

} // namespace

Part part_of(const aiScene& scene, const aiMesh& mesh, bool is_stl, TextureCache& cache) {
    Part part;
    const AssimpMaterial look = material_of(*scene.mMaterials[mesh.mMaterialIndex]);
    std::optional<std::size_t> normal_map;
    std::optional<std::size_t> emissive_map;
    if (mesh.HasTextureCoords(0)) {
        part.texture = texture_named(scene, look.texture, cache);
        normal_map = texture_named(scene, look.normal_map, cache);
        emissive_map = texture_named(scene, look.emissive_map, cache);
    }
    const bool keep_colours = !is_stl && !part.texture && is_painted(mesh);
    add_joined_vertices(mesh, /*keep_normals=*/!is_stl, keep_colours, part);
    part.colour = part.texture   ? glm::vec3(1)
                  : keep_colours ? tint_of_vertex_colours(look.colour)
                                 : look.colour.value_or(ik::neutral_grey);
    part.material = matte_material(look.name, part.texture.has_value(), look.opacity, normal_map);
    add_glow(part, look.name, look.emissive, emissive_map);
    return part;
}

void note_losses(const aiScene& scene, const aiMesh& mesh, bool is_stl, const Part& part, const Model& model,
                 std::set<std::string>& lost) {
    const std::span<const aiColor4D> colours = colours_of(mesh);
    if (is_stl) {
        if (std::ranges::adjacent_find(colours, std::not_equal_to()) != colours.end()) {
            lost.emplace("the colours of facets");
        }
        return;
    }
    AssimpMaterial look = material_of(*scene.mMaterials[mesh.mMaterialIndex]);
    lost.merge(look.lost);
    if (look.has_alpha_in_texture && !lost.contains("opacity maps") && !has_only_holes(part, model)) {
        lost.emplace("opacity maps");
    }
    if (part.texture && is_painted(mesh)) {
        lost.emplace(colours_beside_texture);
    }
    if (std::ranges::adjacent_find(colours, std::not_equal_to(), &aiColor4D::a) != colours.end()) {
        lost.emplace("the alpha of vertex colours");
    }
    if (mesh.HasVertexColors(1)) {
        lost.emplace("vertex colours after the first set");
    }
}

} // namespace marionette::formats
