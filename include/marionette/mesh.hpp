// Triangles, their weights and their textures.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace marionette {

/// Indexed triangles, anticlockwise seen from outside.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;     ///< One for each position, of unit length.
    std::vector<std::uint32_t> indices; ///< Three for each triangle.
    std::vector<glm::vec2> uvs;         ///< None, or one for each position; (0, 0) is a texture's top left.
};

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

/// 8-bit sRGB RGBA pixels, in tightly packed rows from the top. It wraps by repeating.
struct Texture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

} // namespace marionette
