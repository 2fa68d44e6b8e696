#pragma once

#include "engine/render/panel_texture.hpp"
#include "engine/render/skinner.hpp"

namespace marionette {

/// From over the shoulder of a user who faces -Z, so that shadows fall in front of them.
inline constexpr glm::vec3 toward_light{-0.3F, 1, 0.55F};

struct RenderQuality {
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_4_BIT;
    int shadow_map_size = 2048;
    bool fine_shading = true; ///< Soft shadows, and the room's details.
};

/// Full quality on a GPU, and what stays usable on a software renderer.
[[nodiscard]] RenderQuality quality_for(const Gpu& gpu);

/// One way of seeing the scene: attach outputs to its pass, then give it to Renderer::draw.
struct View {
    RenderPass pass;
    unsigned camera_kind; ///< One of seen_by.
    std::array<Owned<VkPipeline>, material_count> pipelines;
};

/// The part of an output that anyone will see, in pixels.
struct Visible {
    Rect area;                 ///< With no size, nothing is.
    std::array<Rect, 3> holes; ///< Within the area, and covered by something else. One with no size is none.
};

/// Turns a DrawList into images: `prepare` once a frame, then `draw` for each view.
class Renderer {
public:
    /// Both `meshes` and `panel` must outlive it.
    Renderer(const Gpu& gpu, const MeshLibrary& meshes, const RenderQuality& quality, const PanelTexture& panel);

    [[nodiscard]] View make_view(VkFormat format, std::uint32_t layers, unsigned camera_kind) const;

    /// Skins, and draws the shadows. The GPU must have finished the last frame, and `list` must last through this one.
    void prepare(VkCommandBuffer commands, const DrawList& list);

    /// With a camera for each layer of the output, which must be in use as a colour target.
    void draw(VkCommandBuffer commands, const View& view, std::size_t output, std::span<const Camera> cameras,
              const Visible* only = nullptr);

private:
    void store_instances();
    /// With no view, the pipeline that is bound serves every material.
    void draw_items(VkCommandBuffer commands, unsigned camera_kind, const View* view) const;

    const Gpu& gpu_;
    const MeshLibrary& library_;
    RenderQuality quality_;
    MeshStore meshes_;
    Skinner skinner_;
    Bindings bindings_;
    Buffer cameras_;
    Buffer instances_;
    Image shadow_map_;
    Owned<VkSampler> shadow_sampler_;
    RenderPass shadow_pass_;
    Owned<VkPipeline> shadow_pipeline_;
    const DrawList* list_ = nullptr;
    std::uint32_t cameras_used_ = 0;
};

} // namespace marionette
