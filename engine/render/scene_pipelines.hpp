#pragma once

#include "engine/gpu/pipeline.hpp"
#include "engine/render/batches.hpp"

namespace marionette::render {

struct RenderQuality {
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_4_BIT;
    int shadow_map_size = 2048;
    bool fine_shading = true; ///< Soft shadows, and the setting's details.
    /// Each mix of a material's features gets a pipeline of its own, as software Vulkan runs both sides of a branch.
    bool specialised = false;
};

struct PipelineKey {
    Shading shading = Shading::solid;
    std::optional<std::uint32_t> features; ///< For a material.
    gpu::Sides sides = gpu::Sides::front;
    bool clockwise = false;
    bool writes_depth = true;

    auto operator<=>(const PipelineKey&) const = default;
};

/// A render pass with its pipelines. Attach outputs to the pass, then give it to Renderer::draw.
struct View {
    gpu::RenderPass pass;
    unsigned camera_kind;                                                          ///< One of seen_by.
    mutable std::vector<std::pair<PipelineKey, gpu::Owned<VkPipeline>>> pipelines; ///< In order.
    mutable gpu::Owned<VkPipeline> depth_reset;
};

/// The one or two draws that show a batch, in order.
struct Layers {
    std::array<PipelineKey, 2> keys;
    std::size_t count = 1;

    [[nodiscard]] auto begin() const { return keys.begin(); }
    [[nodiscard]] auto end() const { return keys.begin() + count; }
};

[[nodiscard]] Layers layers_of(const Batch& batch, const View& view, bool reflected);

/// Makes the pipelines that draw a scene or its shadows, and keeps them in their View.
class ScenePipelines {
public:
    /// `layout` must outlive it.
    ScenePipelines(const gpu::Gpu& gpu, const gpu::Bindings& layout, const RenderQuality& quality)
        : gpu_(gpu), layout_(layout), quality_(quality) {}

    /// Makes it if it is new.
    [[nodiscard]] VkPipeline find(const View& view, PipelineKey key) const;

    /// Three vertices of it set the depth within the scissor to the far plane's.
    [[nodiscard]] VkPipeline depth_reset(const View& view) const;

    /// Makes all that the view can need, but for specialised ones.
    void warm_up(const View& view) const;

private:
    [[nodiscard]] std::uint32_t decided_features() const;
    [[nodiscard]] gpu::Owned<VkPipeline> make(const gpu::RenderPass& pass, const PipelineKey& key) const;

    const gpu::Gpu& gpu_;
    const gpu::Bindings& layout_;
    RenderQuality quality_;
};

} // namespace marionette::render
