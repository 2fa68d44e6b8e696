#pragma once

#include "engine/render/material_store.hpp"

namespace marionette::render {

/// Consecutive draw items that differ only in mesh, transform and colour, and so need no state change.
struct Batch {
    const DrawItem* first_item = nullptr;
    const MaterialStore::Bound* material = nullptr;
    std::uint32_t features = 0;      ///< Of the material and the mesh.
    bool mirrored = false;           ///< Its transform reverses the winding.
    VkDeviceSize details_offset = 0; ///< From a vertex to its details, in bytes.
    std::uint32_t first_draw = 0;
    std::uint32_t draw_count = 0;
};

/// A frame's draws and their instances, built once for all cameras. An item's instance index is its index in the list.
class Batches {
public:
    explicit Batches(const gpu::Gpu& gpu) : gpu_(gpu) {}

    /// The GPU must have finished the last frame, and `list` must last through this one.
    void gather(const DrawList& list, const MeshStore& meshes, const MaterialStore& materials);

    /// In the list's order.
    [[nodiscard]] std::span<const Batch> opaque() const { return opaque_; }

    /// In the order in which to blend them for this eye. It is good until the next call.
    [[nodiscard]] std::span<const Batch> transparent(const glm::vec3& eye);

    [[nodiscard]] const gpu::Buffer& instances() const { return instances_; }

    /// In one call, if the GPU has multi-draw indirect.
    void draw(VkCommandBuffer commands, const Batch& batch) const;

private:
    const gpu::Gpu& gpu_;
    std::vector<Batch> opaque_;
    std::vector<Batch> transparent_;
    std::vector<VkDrawIndexedIndirectCommand> draws_;
    gpu::Buffer buffer_;
    gpu::Buffer instances_;
};

} // namespace marionette::render
