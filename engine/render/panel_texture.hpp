#pragma once

#include "engine/gpu/pipeline.hpp"

struct ImDrawData;
struct ImFontAtlas;

namespace marionette {

/// Dear ImGui's output as a mipmapped texture, for the window and the room alike. It is premultiplied and
/// blended in sRGB's own values, as ImGui expects, and sampling does not decode it.
class PanelTexture {
public:
    /// `size` is in pixels; ImGui's display is stretched over it.
    PanelTexture(const Gpu& gpu, Extent size, ImFontAtlas& fonts);

    /// Redraws the texture if the panel has changed. The GPU must have finished the last frame.
    void record(VkCommandBuffer commands, const ImDrawData& panel);

    [[nodiscard]] VkImageView view() const { return image_.view(); }
    [[nodiscard]] VkSampler sampler() const { return sampler_; }

private:
    /// Copies the geometry into the buffers, and says whether it differs from what was last drawn.
    bool store(const ImDrawData& panel);
    void draw(VkCommandBuffer commands, const ImDrawData& panel) const;

    const Gpu& gpu_;
    Image atlas_;
    Image image_;
    Owned<VkSampler> sampler_;
    Bindings bindings_;
    RenderPass pass_;
    Owned<VkPipeline> pipeline_;
    Buffer vertices_;
    Buffer indices_;
    std::optional<std::size_t> drawn_hash_;
};

} // namespace marionette
