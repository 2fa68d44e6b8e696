#pragma once

#include "engine/gpu/commands.hpp"
#include "engine/jobs/worker.hpp"
#include "engine/render/mesh_store.hpp"
#include "engine/render/texture_store.hpp"

namespace marionette::render {

/// A MeshLibrary's meshes and textures on the GPU, kept in step with it. Only what is new is uploaded: another thread
/// stages it in batches, and each frame has the GPU copy a few megabytes of those that are ready.
class GpuLibrary {
public:
    /// `library` must outlive it.
    GpuLibrary(const gpu::Gpu& gpu, const MeshLibrary& library);

    /// Makes all that `list` draws ready for the commands recorded after this, and waits only if some of that has yet
    /// to be staged. Call it once a frame. The GPU must have finished the last frame.
    void update(VkCommandBuffer commands, const DrawList& list);

    [[nodiscard]] const MeshStore& meshes() const { return store_; }

    /// Without a texture, a white one. It must belong to a material that the last list drew.
    [[nodiscard]] VkImageView view(std::optional<TextureId> texture) const;

    /// By MaterialId, as of the last update.
    [[nodiscard]] std::span<const std::shared_ptr<const MaterialAsset>> materials() const { return materials_; }

    /// Of staging memory that has been copied from, in all.
    [[nodiscard]] std::size_t bytes_uploaded() const { return bytes_uploaded_; }

private:
    // Batches are numbered from 1, and an asset is on the GPU once its batch has been recorded.
    struct MeshSlot {
        PlacedMesh placed;
        std::size_t batch = 0;
    };
    struct TextureSlot {
        std::shared_ptr<const TextureAsset> source;
        std::size_t batch = 0;
        gpu::Image image;
    };

    /// Some meshes, or one texture.
    struct Batch {
        std::future<StagedMeshes> meshes;
        std::future<StagedImage> image;
        TextureId texture = 0;
    };

    /// What the GPU may use until its next frame is over, and what is slow to free.
    struct Spent {
        std::vector<gpu::Buffer> buffers;
        std::vector<gpu::Image> images;
        std::vector<std::shared_ptr<const void>> assets;
    };

    [[nodiscard]] Spent& spent();
    void follow_meshes(std::span<const std::shared_ptr<const SharedMesh>> assets);
    void follow_textures(std::span<const std::shared_ptr<const TextureAsset>> textures);
    void follow_materials(std::vector<std::shared_ptr<const MaterialAsset>> materials);
    [[nodiscard]] std::size_t last_batch() const { return batches_recorded_ + batches_.size(); }
    [[nodiscard]] std::size_t last_batch_drawn_by(const DrawList& list) const;
    [[nodiscard]] bool next_batch_is_staged() const;
    void upload(std::size_t last_needed);
    void record_next_batch(VkCommandBuffer commands);
    [[nodiscard]] gpu::Image record_texture(VkCommandBuffer commands, StagedImage staged);

    const gpu::Gpu& gpu_;
    const MeshLibrary& library_;
    std::optional<std::size_t> revision_;
    MeshAllocator allocator_;
    MeshStore store_;
    std::vector<MeshSlot> meshes_;      ///< By MeshId.
    std::vector<TextureSlot> textures_; ///< By TextureId.
    std::vector<std::shared_ptr<const MaterialAsset>> materials_;
    std::vector<std::size_t> material_batches_; ///< The last batch that each needs.
    gpu::Image white_;
    std::deque<Batch> batches_; ///< Those not yet recorded.
    std::size_t batches_recorded_ = 0;
    std::size_t bytes_uploaded_ = 0;
    std::optional<Spent> spent_;
    gpu::Commands commands_; ///< Not the frame's, which are never submitted if the runtime refuses that frame.
    jobs::Worker worker_;
};

} // namespace marionette::render
