#pragma once

#include "engine/gpu/bindings.hpp"
#include "engine/gpu/commands.hpp"
#include "engine/render/mesh_store.hpp"

namespace marionette::render {

/// A MeshLibrary's meshes and textures on the GPU, kept in step with it.
class GpuLibrary {
public:
    /// Makes the descriptor set with which a texture is drawn.
    using MakeBindings = std::function<gpu::Bindings(VkImageView, VkSampler)>;

    /// `library` must outlive it. `make_bindings` is first called by `update`.
    GpuLibrary(const gpu::Gpu& gpu, const MeshLibrary& library, MakeBindings make_bindings);

    /// Makes all that `list` draws ready for the commands recorded after this. Call it once a frame, outside a render
    /// pass. The GPU must have finished the last frame.
    void update(VkCommandBuffer commands, const DrawList& list);

    [[nodiscard]] const MeshStore& meshes() const { return meshes_; }

    /// Without a texture, those of a white one.
    [[nodiscard]] const gpu::Bindings& bindings(std::optional<TextureId> texture) const;

private:
    struct BoundTexture {
        gpu::Image image;
        gpu::Bindings bindings;
    };

    const gpu::Gpu& gpu_;
    const MeshLibrary& library_;
    MakeBindings make_bindings_;
    gpu::Owned<VkSampler> sampler_;
    std::optional<std::size_t> revision_;
    MeshStore meshes_;
    std::vector<BoundTexture> textures_; ///< By TextureId, and last a white one.
};

} // namespace marionette::render
