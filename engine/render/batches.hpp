#pragma once

#include "engine/render/mesh_store.hpp"

namespace marionette::render {

/// Consecutive draw items that differ only in mesh, transform and colour, and so need no state change.
struct Batch {
    const DrawItem* first_item = nullptr;
    std::uint32_t first_draw = 0;
    std::uint32_t draw_count = 0;
};

/// A frame's draws, built once for all cameras. An item's instance index is its index in the list.
class Batches {
public:
    explicit Batches(const gpu::Gpu& gpu) : gpu_(gpu) {}

    /// The GPU must have finished the last frame, and `list` must last through this one.
    void gather(const DrawList& list, const MeshStore& meshes);

    [[nodiscard]] std::span<const Batch> all() const { return batches_; }

    /// In one call, if the GPU has multi-draw indirect.
    void draw(VkCommandBuffer commands, const Batch& batch) const;

private:
    const gpu::Gpu& gpu_;
    std::vector<Batch> batches_;
    std::vector<VkDrawIndexedIndirectCommand> draws_;
    gpu::Buffer buffer_;
};

} // namespace marionette::render
