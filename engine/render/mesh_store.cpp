#include "engine/render/mesh_store.hpp"

namespace marionette::render {

MeshStore upload_meshes(const gpu::Gpu& gpu, const MeshLibrary& library) {
    MeshStore store;
    std::vector<GpuVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> starts;
    std::vector<Influence> influences;
    for (const SharedMesh& shared : library.meshes()) {
        const Mesh& mesh = *shared.mesh;
        const SkinWeights& weights = *shared.weights;
        store.ranges.push_back({gpu::count_of(vertices), gpu::count_of(mesh.positions), gpu::count_of(indices),
                                gpu::count_of(mesh.indices)});
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const glm::vec2 uv = mesh.uvs.empty() ? glm::vec2(0) : mesh.uvs[vertex];
            vertices.push_back({{mesh.positions[vertex], uv.x}, {mesh.normals[vertex], uv.y}});
            starts.push_back(gpu::count_of(influences) + (weights.influences.empty() ? 0 : weights.starts[vertex]));
        }
        indices.insert(indices.end(), mesh.indices.begin(), mesh.indices.end());
        influences.insert(influences.end(), weights.influences.begin(), weights.influences.end());
    }
    starts.push_back(gpu::count_of(influences));

    constexpr VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    store.vertices = gpu::upload(gpu, std::as_bytes(std::span(vertices)), storage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    store.indices = gpu::upload(gpu, std::as_bytes(std::span(indices)), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    store.influence_starts = gpu::upload(gpu, std::as_bytes(std::span(starts)), storage);
    store.influences = gpu::upload(gpu, std::as_bytes(std::span(influences)), storage);
    return store;
}

} // namespace marionette::render
