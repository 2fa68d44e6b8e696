#pragma once

#include "engine/gpu/pipeline.hpp"
#include "engine/render/mesh_store.hpp"
#include "ik/names.hpp"

namespace marionette::render {

/// Skins a frame's meshes once, in a compute pass, for every camera to draw.
class Skinner {
public:
    explicit Skinner(const gpu::Gpu& gpu);

    /// Consecutive copies of a mesh share one dispatch. The GPU must have finished the last frame.
    void record(VkCommandBuffer commands, const MeshStore& meshes, const DrawList& list);

    /// The GpuVertex values of the list's skinned items, end to end in the list's order.
    [[nodiscard]] const gpu::Buffer& posed() const { return posed_; }

private:
    void reserve_buffers(std::size_t vertex_count, std::size_t joint_count);
    void extract_rotations(VkCommandBuffer commands, std::uint32_t joint_count);

    const gpu::Gpu& gpu_;
    gpu::Bindings bindings_;
    std::array<gpu::Owned<VkPipeline>, ik::skinning_names.size()> pipelines_; ///< Each is made when first needed.
    gpu::Owned<VkPipeline> rotations_pipeline_;
    gpu::Buffer joints_;
    gpu::Buffer rotations_; ///< The joints' rotations, for dual quaternions.
    gpu::Buffer posed_;
};

} // namespace marionette::render
