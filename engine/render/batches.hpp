#pragma once

#include "engine/render/mesh_store.hpp"

namespace marionette::render {

/// Neighbours in a list that differ only in their meshes, places and colours, and so need no change of state.
struct Batch {
    const DrawItem* first_item = nullptr;
    std::uint32_t first_draw = 0;
    std::uint32_t draw_count = 0;
};

/// A frame's draws, worked out once for all of its cameras. An item's instance is its index in the list.
class Batches {
public:
    explicit Batches(const gpu::Gpu& gpu) : gpu_(gpu) {}

    /// The GPU must have finished the last frame, and `list` must last through this one.
    void gather(const DrawList& list, const MeshStore& meshes);

    [[nodiscard]] std::span<const Batch> all() const { return batches_; }

    /// In one call, where the GPU can.
    void draw(VkCommandBuffer commands, const Batch& batch) const;

private:
    const gpu::Gpu& gpu_;
    std::vector<Batch> batches_;
    std::vector<VkDrawIndexedIndirectCommand> draws_;
    gpu::Buffer buffer_;
};

} // namespace marionette::render
