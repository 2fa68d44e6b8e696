#include "engine/render/mesh_store.hpp"

#include "engine/gpu/commands.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <cstring>

namespace marionette::render {
namespace {

constexpr std::size_t least_buffer_bytes = std::size_t{1} << 20; // Our own scenes then never make one grow.

/// Lays runs of elements end to end in staging memory.
class StagingWriter {
public:
    explicit StagingWriter(const gpu::Buffer& staging) : bytes_(staging.mapped<std::byte>()) {}

    /// Adds to `copies` the one that takes them to their buffer, from its element `first` on.
    template <typename T>
    void write(const std::vector<T>& elements, std::uint32_t first, std::vector<VkBufferCopy>& copies) {
        const std::size_t size = elements.size() * sizeof(T);
        if (size > 0) {
            std::memcpy(bytes_.data() + used_, elements.data(), size);
            copies.push_back({used_, first * sizeof(T), size});
            used_ += size;
        }
    }

private:
    std::span<std::byte> bytes_;
    std::size_t used_ = 0;
};

std::uint32_t detail_count(const Mesh& mesh) {
    return mesh.tangents.empty() && mesh.colours.empty() && mesh.second_uvs.empty() ? 0 : gpu::count_of(mesh.positions);
}

/// In the buffer of vertices: its own, then its details, then the deltas of each morph target.
std::uint32_t vertex_slots(const Mesh& mesh) {
    std::uint32_t slots = gpu::count_of(mesh.positions) + detail_count(mesh);
    for (const MorphTarget& target : mesh.targets) {
        slots += gpu::count_of(target.vertices);
    }
    return slots;
}

template <typename Value>
Value value_or(const std::vector<Value>& values, std::size_t index, const Value& absent) {
    return values.empty() ? absent : values[index];
}

std::vector<GpuDetail> details_of(const Mesh& mesh) {
    std::vector<GpuDetail> details(detail_count(mesh));
    for (std::size_t vertex = 0; vertex < details.size(); ++vertex) {
        details[vertex] = {value_or(mesh.tangents, vertex, glm::vec4(0)),
                           glm::packHalf4x16(value_or(mesh.colours, vertex, glm::vec4(1))),
                           value_or(mesh.second_uvs, vertex, value_or(mesh.uvs, vertex, glm::vec2(0)))};
    }
    return details;
}

std::vector<GpuDelta> deltas_of(const Mesh& mesh) {
    std::vector<GpuDelta> deltas;
    for (const MorphTarget& target : mesh.targets) {
        for (std::size_t entry = 0; entry < target.vertices.size(); ++entry) {
            deltas.push_back(
                {target.positions[entry], target.vertices[entry], {value_or(target.normals, entry, glm::vec3(0)), 0}});
        }
    }
    return deltas;
}

} // namespace

std::size_t staged_size(const SharedMesh& asset) {
    const std::size_t vertices = asset.mesh->positions.size();
    return vertex_slots(*asset.mesh) * sizeof(GpuVertex) +
           (vertices + 1 + asset.mesh->indices.size()) * sizeof(std::uint32_t) +
           asset.weights->influences.size() * sizeof(Influence);
}

StagedMeshes stage_meshes(const gpu::Gpu& gpu, std::span<const PlacedMesh> meshes) {
    std::size_t size = 0;
    for (const PlacedMesh& placed : meshes) {
        size += staged_size(*placed.asset);
    }
    StagedMeshes staged{{gpu, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::Placement::upload}};
    StagingWriter writer(staged.staging);
    std::vector<GpuVertex> vertices;
    std::vector<std::uint32_t> starts;
    for (const auto& [asset, range, first_influence] : meshes) {
        const Mesh& mesh = *asset->mesh;
        const SkinWeights& weights = *asset->weights;
        vertices.clear();
        starts.clear();
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const glm::vec2 uv = value_or(mesh.uvs, vertex, glm::vec2(0));
            vertices.push_back({{mesh.positions[vertex], uv.x}, {mesh.normals[vertex], uv.y}});
            starts.push_back(first_influence + (weights.influences.empty() ? 0 : weights.starts[vertex]));
        }
        starts.push_back(first_influence + gpu::count_of(weights.influences));
        writer.write(vertices, range.first_vertex, staged.copies[0]);
        writer.write(details_of(mesh), range.first_vertex + range.vertex_count, staged.copies[0]);
        writer.write(deltas_of(mesh), range.first_vertex + range.posed_size(), staged.copies[0]);
        writer.write(mesh.indices, range.first_index, staged.copies[1]);
        writer.write(starts, range.first_vertex, staged.copies[2]);
        writer.write(weights.influences, first_influence, staged.copies[3]);
    }
    return staged;
}

void record_upload(VkCommandBuffer commands, const StagedMeshes& staged, const MeshStore& store) {
    const std::array<VkBuffer, 4> targets{store.vertices, store.indices, store.influence_starts, store.influences};
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (const std::vector<VkBufferCopy>& copies = staged.copies[i]; !copies.empty()) {
            vkCmdCopyBuffer(commands, staged.staging, targets[i], gpu::count_of(copies), copies.data());
        }
    }
}

// A mesh takes one vertex more than it has, for the end of its last vertex's influences.
PlacedMesh MeshAllocator::place(std::shared_ptr<const SharedMesh> asset) {
    const Mesh& mesh = *asset->mesh;
    const std::uint32_t indices = gpu::count_of(mesh.indices);
    const std::uint32_t first_influence = influences_.allocate(gpu::count_of(asset->weights->influences));
    return {std::move(asset),
            {vertices_.allocate(vertex_slots(mesh) + 1), gpu::count_of(mesh.positions), indices_.allocate(indices),
             indices, detail_count(mesh), &mesh},
            first_influence};
}

void MeshAllocator::release(const PlacedMesh& mesh) {
    vertices_.release(mesh.range.first_vertex, vertex_slots(*mesh.asset->mesh) + 1);
    indices_.release(mesh.range.first_index, mesh.range.index_count);
    influences_.release(mesh.first_influence, gpu::count_of(mesh.asset->weights->influences));
}

void MeshAllocator::grow(const gpu::Gpu& gpu, VkCommandBuffer commands, MeshStore& store,
                         std::vector<gpu::Buffer>& replaced) const {
    const auto fit = [&](gpu::Buffer& buffer, std::size_t size, VkBufferUsageFlags usage) {
        if (buffer.size() > 0 && buffer.size() >= size) {
            return;
        }
        // Spare capacity must not exceed the largest buffer that a shader can bind.
        const std::size_t roomy = std::min<std::size_t>(size * 3 / 2, gpu.limits().maxStorageBufferRange);
        gpu::Buffer larger(gpu, std::max({size, roomy, least_buffer_bytes}),
                           usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                           gpu::Placement::gpu);
        if (const VkBufferCopy whole{.size = buffer.size()}; whole.size > 0) {
            vkCmdCopyBuffer(commands, buffer, larger, 1, &whole);
        }
        replaced.push_back(std::exchange(buffer, std::move(larger)));
    };
    constexpr VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    fit(store.vertices, vertices_.capacity() * sizeof(GpuVertex), storage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    fit(store.indices, indices_.capacity() * sizeof(std::uint32_t), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    fit(store.influence_starts, vertices_.capacity() * sizeof(std::uint32_t), storage);
    fit(store.influences, influences_.capacity() * sizeof(Influence), storage);
}

} // namespace marionette::render
