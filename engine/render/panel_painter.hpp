#pragma once

#include "engine/gpu/pipeline.hpp"

struct ImDrawData;
struct ImFontAtlas;

namespace marionette::render {

/// Draws Dear ImGui's output, premultiplied and blended in sRGB's own values, stretched over a pass's output.
class PanelPainter {
public:
    /// `pass` must outlive it.
    PanelPainter(const gpu::Gpu& gpu, const gpu::RenderPass& pass, ImFontAtlas& fonts);

    /// Copies the geometry into the buffers, and says whether it differs from the last. The GPU must be done with that.
    bool store(const ImDrawData& panel);

    /// The whole pass, for what was last stored.
    void draw(VkCommandBuffer commands, const ImDrawData& panel) const;

private:
    /// Whether it differs from the last one.
    bool remember(const ImDrawData& panel);

    const gpu::Gpu& gpu_;
    const gpu::RenderPass& pass_;
    gpu::Image atlas_;
    gpu::Owned<VkSampler> sampler_;
    gpu::Bindings bindings_;
    gpu::Owned<VkPipeline> pipeline_;
    gpu::Buffer vertices_;
    gpu::Buffer indices_;
    std::vector<std::byte> drawn_; ///< The vertices again, as mapped memory is slow to read.
    bool has_drawn_ = false;
};

} // namespace marionette::render
