#pragma once

#include "engine/gpu/pipeline.hpp"

namespace marionette::render {

/// For each eye, the corners of triangles, as tangents from straight ahead.
using HiddenTriangles = std::array<std::vector<glm::vec2>, 2>;

/// Fills what a headset's lenses hide with the nearest depth, so that nothing is shaded there.
class HiddenArea {
public:
    explicit HiddenArea(const gpu::Gpu& gpu);

    void set(HiddenTriangles triangles) { triangles_ = std::move(triangles); }

    /// Once a frame, when the GPU has finished the last. Triangles that touch the pixels `spared` are left out.
    void fit(const std::array<Camera, 2>& eyes, const std::array<Rect, 2>& spared, Extent size);

    /// In a pass whose first view is that eye.
    void draw(VkCommandBuffer commands, const gpu::RenderPass& pass, std::uint32_t first_eye);

    /// Made when first needed.
    [[nodiscard]] VkPipeline pipeline_for(const gpu::RenderPass& pass);

private:
    const gpu::Gpu& gpu_;
    HiddenTriangles triangles_;
    gpu::Buffer corners_;
    std::uint32_t corner_count_ = 0;
    gpu::Bindings bindings_;
    std::array<gpu::Owned<VkPipeline>, 2> pipelines_; ///< For a pass of one view, and of two.
};

} // namespace marionette::render
