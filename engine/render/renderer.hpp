#pragma once

#include "engine/gpu/gpu_timer.hpp"
#include "engine/render/batches.hpp"
#include "engine/render/gpu_library.hpp"
#include "engine/render/panel_painter.hpp"
#include "engine/render/skinner.hpp"

namespace marionette::render {

/// From over the shoulder of a user who faces -Z, so that shadows fall in front of them.
inline constexpr glm::vec3 toward_light{-0.3F, 1, 0.55F};

struct RenderQuality {
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_4_BIT;
    int shadow_map_size = 2048;
    bool fine_shading = true; ///< Soft shadows, and the room's details.
};

/// Full quality on a GPU, and what stays usable on a software renderer. For measuring, MARIONETTE_QUALITY asks the
/// latter for `shading`, which is all but multisampling, or for `full`.
[[nodiscard]] RenderQuality quality_for(const gpu::Gpu& gpu);

/// A render pass with its pipelines. Attach outputs to the pass, then give it to Renderer::draw.
struct View {
    gpu::RenderPass pass;
    unsigned camera_kind; ///< One of seen_by.
    /// By shading and last for a model with no texture; direct, and then reflected. Each is made when first needed.
    mutable std::array<gpu::Owned<VkPipeline>, 2 * (shading_count + 1)> pipelines;
};

/// The part of an output that will be seen, in pixels.
struct Visible {
    Rect area;                 ///< If empty, nothing is seen.
    std::array<Rect, 3> holes; ///< Parts of the area that are covered. Empty ones are ignored.
};

/// Turns a DrawList into images: `prepare` once a frame, then `draw` for each view.
class Renderer {
public:
    /// Both `meshes` and `panel` must outlive it.
    Renderer(const gpu::Gpu& gpu, const MeshLibrary& meshes, const RenderQuality& quality, const PanelTexture& panel);

    /// With a `kept_depth` format, each output of its pass has depth beside it.
    [[nodiscard]] View make_view(VkFormat format, std::uint32_t layers, unsigned camera_kind,
                                 std::optional<VkFormat> kept_depth = {}) const;

    /// Makes every pipeline of the view now, so that no frame waits for a shader to compile.
    void warm_up(const View& view) const;

    /// Skins, and draws the shadows. The GPU must have finished the last frame, and `list` must last through this one.
    void prepare(VkCommandBuffer commands, const DrawList& list, const gpu::GpuTimer* timer = nullptr);

    /// `cameras` has one for each layer of the output, which must be in the colour target layout. `first` is
    /// called in the pass, before the scene is drawn.
    void draw(VkCommandBuffer commands, const View& view, std::size_t output, std::span<const Camera> cameras,
              const Visible* only = nullptr, const std::function<void()>& first = {});

private:
    /// The settings for one traversal of the draw list.
    struct DrawPass {
        unsigned camera_kind = 0;
        const View* view = nullptr; ///< If null, the bound pipeline is used for every shading.
        bool reflected = false;
    };

    [[nodiscard]] gpu::Bindings make_bindings(VkImageView image, VkSampler sampler) const;
    [[nodiscard]] VkPipeline pipeline_for(const DrawPass& draw_pass, Shading shading, bool textured) const;
    void store_instances();
    void add_camera(const glm::mat4& clip_from_world, const Vec3& position);
    void draw_reflection(VkCommandBuffer commands, const View& view, std::span<const Camera> cameras, const Rect& area);
    void draw_items(VkCommandBuffer commands, const DrawPass& draw_pass, bool transparent) const;

    const gpu::Gpu& gpu_;
    RenderQuality quality_;
    Skinner skinner_;
    Batches batches_;
    gpu::Buffer cameras_;
    gpu::Buffer instances_;
    gpu::Image shadow_map_;
    gpu::Owned<VkSampler> shadow_sampler_;
    gpu::Bindings bindings_;
    GpuLibrary library_; ///< A texture's bindings are like `bindings_`, with its image instead of the panel.
    gpu::RenderPass shadow_pass_;
    gpu::Owned<VkPipeline> shadow_pipeline_;
    const DrawList* list_ = nullptr;
    std::uint32_t cameras_used_ = 0;
};

} // namespace marionette::render
