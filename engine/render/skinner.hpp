#pragma once

#include "engine/gpu/pipeline.hpp"
#include "engine/render/mesh_store.hpp"
#include "ik/names.hpp"

namespace marionette::render {

/// Morphs and skins a frame's meshes once, in a compute pass, for every camera to draw.
class Skinner {
public:
    explicit Skinner(const gpu::Gpu& gpu);

    /// Consecutive copies of a mesh share one dispatch. The GPU must have finished the last frame.
    void record(VkCommandBuffer commands, const MeshStore& meshes, const DrawList& list);

    /// The vertices of the list's posed items, each with its details, end to end in the list's order.
    [[nodiscard]] const gpu::Buffer& posed() const { return posed_; }

private:
    void reserve_buffers(std::size_t vertex_count, std::size_t joint_count, std::size_t target_count);
    [[nodiscard]] VkPipeline pipeline_for(const DrawItem& item, const MeshRange& mesh);
    void extract_rotations(VkCommandBuffer commands, std::uint32_t joint_count);

    const gpu::Gpu& gpu_;
    gpu::Bindings bindings_;
    /// By Skinning and last for no skin; for a plain mesh, and for one with details or morph targets. Each is made when
    /// first needed.
    std::array<std::array<gpu::Owned<VkPipeline>, 2>, ik::skinning_names.size() + 1> pipelines_;
    gpu::Owned<VkPipeline> rotations_pipeline_;
    gpu::Buffer joints_;
    gpu::Buffer rotations_; ///< The joints' rotations, for dual quaternions.
    gpu::Buffer targets_;   ///< The morph targets that have any weight.
    gpu::Buffer posed_;
};

} // namespace marionette::render
