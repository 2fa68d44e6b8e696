#pragma once

#include "engine/gpu/gpu_timer.hpp"
#include "engine/render/environment_maps.hpp"
#include "engine/render/panel_painter.hpp"
#include "engine/render/scene_pipelines.hpp"
#include "engine/render/skinner.hpp"

namespace marionette::render {

/// Full quality on a GPU, and what stays usable on a software renderer. For measuring, MARIONETTE_QUALITY asks the
/// latter for `shading`, which is all but multisampling, or for `full`.
[[nodiscard]] RenderQuality quality_for(const gpu::Gpu& gpu);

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

    /// Makes the view's pipelines now, so that no frame waits for a shader to compile. Specialised ones cannot be.
    void warm_up(const View& view) const;

    /// Poses meshes, and draws shadows. The GPU must have finished the last frame, and `list` must last through this
    /// one.
    void prepare(VkCommandBuffer commands, const DrawList& list, const gpu::GpuTimer* timer = nullptr);

    /// `cameras` has one for each layer of the output, which must be in the colour target layout. `first` is
    /// called in the pass, before the scene is drawn. With an `orthographic_distance`, everything is drawn at the size
    /// that it would have that far from the camera.
    void draw(VkCommandBuffer commands, const View& view, std::size_t output, std::span<const Camera> cameras,
              const Visible* only = nullptr, const std::function<void()>& first = {},
              std::optional<double> orthographic_distance = {});

private:
    /// The settings for one traversal of the draw list.
    struct DrawPass {
        const View& view;
        unsigned camera_kinds = 0;
        std::uint32_t first_camera = 0;
        glm::vec3 eye{0};
        bool reflected = false;
    };

    struct BoundState {
        const gpu::Bindings* bindings = nullptr;
        VkPipeline pipeline = VK_NULL_HANDLE;
        VkBuffer vertices = VK_NULL_HANDLE;
    };

    [[nodiscard]] gpu::Bindings make_bindings() const;
    [[nodiscard]] FrameUniforms& frame() const { return frame_.mapped<FrameUniforms>().front(); }
    void add_camera(const glm::mat4& clip_from_world, const Vec3& position, const FieldOfView& fov);
    void draw_reflection(VkCommandBuffer commands, const View& view, std::span<const Camera> cameras, const Rect& area);
    void draw_items(VkCommandBuffer commands, const DrawPass& draw_pass);
    void draw_batch(VkCommandBuffer commands, const DrawPass& draw_pass, const Batch& batch, BoundState& bound) const;

    const gpu::Gpu& gpu_;
    RenderQuality quality_;
    Skinner skinner_;
    Batches batches_;
    gpu::Buffer frame_;
    gpu::Image shadow_map_;
    gpu::Owned<VkSampler> shadow_sampler_;
    EnvironmentMaps environment_;
    gpu::Bindings bindings_; ///< For all that has no material.
    GpuLibrary library_;
    MaterialStore materials_;
    ScenePipelines pipelines_;
    View shadow_;
    const DrawItem* glass_ = nullptr; ///< This frame's mirror.
    std::uint32_t cameras_used_ = 0;
};

} // namespace marionette::render
