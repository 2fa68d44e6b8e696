#pragma once

#include "engine/draw/draw_list.hpp"
#include "engine/gpu/memory.hpp"

namespace marionette::render {

/// The texture coordinates are in `position.w` and `normal.w`.
struct GpuVertex {
    glm::vec4 position;
    glm::vec4 normal;
};

struct MeshRange {
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0; ///< Indices count from the mesh's own first vertex.
};

/// A whole MeshLibrary on the GPU, concatenated into shared buffers.
struct MeshStore {
    std::vector<MeshRange> ranges; ///< By MeshId.
    gpu::Buffer vertices;
    gpu::Buffer indices;
    gpu::Buffer influence_starts; ///< One for every vertex, skinned or not, and one past the last.
    gpu::Buffer influences;
};

[[nodiscard]] MeshStore upload_meshes(const gpu::Gpu& gpu, const MeshLibrary& library);

} // namespace marionette::render
