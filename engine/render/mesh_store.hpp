#pragma once

#include "engine/draw/draw_list.hpp"
#include "engine/gpu/memory.hpp"
#include "engine/render/range_allocator.hpp"

namespace marionette::render {

/// The texture coordinates are in `position.w` and `normal.w`.
struct GpuVertex {
    glm::vec4 position;
    glm::vec4 normal;
};

/// What few meshes have. It takes the room of a vertex, and follows the last of them in the same buffer.
struct GpuDetail {
    glm::vec4 tangent;    ///< Zero for none.
    std::uint64_t colour; ///< Four half floats.
    glm::vec2 second_uv;
};

/// What a morph target adds to one vertex. It takes the room of a vertex too, and follows the details.
struct GpuDelta {
    glm::vec3 position;
    std::uint32_t vertex;
    glm::vec4 normal;
};
static_assert(sizeof(GpuDetail) == sizeof(GpuVertex) && sizeof(GpuDelta) == sizeof(GpuVertex));

struct MeshRange {
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;  ///< Indices count from the mesh's own first vertex.
    std::uint32_t detail_count = 0; ///< As many as the vertices, or none.
    const Mesh* mesh = nullptr;

    /// The room that a posed copy takes, in vertices.
    [[nodiscard]] std::uint32_t posed_size() const { return vertex_count + detail_count; }
};

/// Meshes on the GPU, in shared buffers.
struct MeshStore {
    std::vector<MeshRange> ranges; ///< By MeshId.
    gpu::Buffer vertices;
    gpu::Buffer indices;
    gpu::Buffer influence_starts; ///< One for every vertex, skinned or not, and one past the last of each mesh.
    gpu::Buffer influences;
};

/// A mesh and its place in a MeshStore.
struct PlacedMesh {
    std::shared_ptr<const SharedMesh> asset;
    MeshRange range;
    std::uint32_t first_influence = 0;
};

/// Meshes in the GPU's layout, in memory that it can copy from.
struct StagedMeshes {
    gpu::Buffer staging;
    std::array<std::vector<VkBufferCopy>, 4> copies; ///< To each of a MeshStore's buffers, in their order.
};

/// Of staging memory.
[[nodiscard]] std::size_t staged_size(const SharedMesh& asset);

/// The slow part of an upload. Any thread may do it.
[[nodiscard]] StagedMeshes stage_meshes(const gpu::Gpu& gpu, std::span<const PlacedMesh> meshes);

/// The store must have room for them, and `staged` must last until the GPU has run the commands.
void record_upload(VkCommandBuffer commands, const StagedMeshes& staged, const MeshStore& store);

/// Hands out places in a MeshStore, and takes them back.
class MeshAllocator {
public:
    [[nodiscard]] PlacedMesh place(std::shared_ptr<const SharedMesh> asset);
    void release(const PlacedMesh& mesh);

    /// Gives the store room for every place. A buffer that is too small is copied to a larger one and appended to
    /// `replaced`, which must last until the GPU has run the commands.
    void grow(const gpu::Gpu& gpu, VkCommandBuffer commands, MeshStore& store,
              std::vector<gpu::Buffer>& replaced) const;

private:
    RangeAllocator vertices_;
    RangeAllocator indices_;
    RangeAllocator influences_;
};

} // namespace marionette::render
