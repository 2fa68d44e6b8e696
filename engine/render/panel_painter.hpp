#pragma once

#include "engine/gpu/pipeline.hpp"

struct ImDrawData;
struct ImFontAtlas;

namespace marionette::render {

/// Draws Dear ImGui's output stretched over a pass's output, with premultiplied alpha and blending in sRGB space.
class PanelPainter {
public:
    /// `pass` must outlive it.
    PanelPainter(const gpu::Gpu& gpu, const gpu::RenderPass& pass, ImFontAtlas& fonts);

    /// Uploads the geometry, and returns whether it changed. The GPU must have finished with the previous geometry.
    bool store(const ImDrawData& panel);

    /// Records the whole render pass, for the geometry last stored.
    void draw(VkCommandBuffer commands, const ImDrawData& panel) const;

private:
    /// Keeps a copy of the vertices, and returns whether they changed.
    bool update_copy(const ImDrawData& panel);

    const gpu::Gpu& gpu_;
    const gpu::RenderPass& pass_;
    gpu::Image atlas_;
    gpu::Owned<VkSampler> sampler_;
    gpu::Bindings bindings_;
    gpu::Owned<VkPipeline> pipeline_;
    gpu::Buffer vertices_;
    gpu::Buffer indices_;
    std::vector<std::byte> drawn_; ///< A CPU copy of the vertices, as mapped memory is slow to read.
    bool has_drawn_ = false;
};

/// Dear ImGui's output as a mipmapped texture, for both the window and the panel in VR. It has premultiplied alpha and
/// is blended in sRGB space, as ImGui expects. Sampling does not convert it to linear.
class PanelTexture {
public:
    /// `size` is in pixels; ImGui's display is stretched over it.
    PanelTexture(const gpu::Gpu& gpu, Extent size, ImFontAtlas& fonts);

    /// Redraws the texture if the panel has changed. The GPU must have finished the last frame.
    void record(VkCommandBuffer commands, const ImDrawData& panel);

    [[nodiscard]] VkImageView view() const { return image_.view(); }
    [[nodiscard]] VkSampler sampler() const { return sampler_; }

private:
    gpu::Image image_;
    gpu::Owned<VkSampler> sampler_;
    gpu::RenderPass pass_;
    PanelPainter painter_;
};

} // namespace marionette::render
