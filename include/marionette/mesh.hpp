// Triangles, their weights and their textures.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace marionette {

/// What one morph adds to a mesh at a weight of 1.
struct MorphTarget {
    std::size_t morph = 0;               ///< Which weight moves it: an index into Model::morphs.
    std::vector<std::uint32_t> vertices; ///< Those that it changes, in ascending order.
    std::vector<glm::vec3> positions;    ///< One for each of `vertices`.
    std::vector<glm::vec3> normals;      ///< None, or one for each of `vertices`.
    std::vector<glm::vec3> tangents;     ///< Likewise.
};

/// Indexed triangles, anticlockwise seen from outside.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;     ///< One for each position, of unit length.
    std::vector<std::uint32_t> indices; ///< Three for each triangle.
    std::vector<glm::vec2> uvs;         ///< None, or one for each position; (0, 0) is a texture's top left.
    // Each of these three is empty too, or has one for each position.
    std::vector<glm::vec2> second_uvs;
    std::vector<glm::vec4> colours;  ///< Linear RGBA. They multiply the base colour.
    std::vector<glm::vec4> tangents; ///< Along u. The bitangent is `w * cross(normal, tangent)`, and w is 1 or -1.
    std::vector<MorphTarget> targets;
};

/// The mesh with its morph targets applied and removed. `weights` has one for each of Model::morphs.
[[nodiscard]] Mesh morphed(Mesh mesh, std::span<const float> weights);

struct Influence {
    std::uint32_t joint = 0;
    float weight = 0;
};

/// Any number of influences for each vertex. A vertex's weights sum to 1.
struct SkinWeights {
    std::vector<std::uint32_t> starts{0}; ///< Vertex v has influences[starts[v]] up to influences[starts[v + 1]].
    std::vector<Influence> influences;
};

/// The mesh reflected in the plane x = 0, still facing outward.
[[nodiscard]] Mesh mirrored(Mesh mesh);

/// 8-bit RGBA pixels, in tightly packed rows from the top. They are sRGB, unless a Material uses them as linear.
struct Texture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

} // namespace marionette
