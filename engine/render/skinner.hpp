#pragma once

#include "engine/gpu/pipeline.hpp"
#include "engine/render/mesh_store.hpp"
#include "ik/names.hpp"

namespace marionette {

/// Skins a frame's meshes once, in a compute pass, for every camera to draw.
class Skinner {
public:
    explicit Skinner(const Gpu& gpu);

    /// Copies of a mesh that follow one another take one dispatch. The GPU must have finished the last frame.
    void record(VkCommandBuffer commands, const MeshStore& meshes, const DrawList& list);

    /// The GpuVertex values of the list's skinned items, end to end in the list's order.
    [[nodiscard]] const Buffer& posed() const { return posed_; }

private:
    void make_room(std::size_t vertex_count, std::size_t joint_count);
    void find_turns(VkCommandBuffer commands, std::uint32_t joint_count);

    const Gpu& gpu_;
    Bindings bindings_;
    std::array<Owned<VkPipeline>, skinning_names.size()> pipelines_; ///< Each is made when first needed.
    Owned<VkPipeline> turns_pipeline_;
    Buffer joints_;
    Buffer turns_; ///< The joints' rotations, for dual quaternions.
    Buffer posed_;
};

} // namespace marionette
