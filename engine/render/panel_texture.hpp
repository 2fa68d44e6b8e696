#pragma once

#include "engine/render/panel_painter.hpp"

namespace marionette::render {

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
