#include "engine/render/hidden_area.hpp"

#include "engine/gpu/commands.hpp"

#include <algorithm>

namespace marionette::render {
namespace embedded {
extern const gpu::Spirv mask_vert;
} // namespace embedded

// The shader binds nothing, but Vulkan has no empty descriptor pools.
HiddenArea::HiddenArea(const gpu::Gpu& gpu)
    : gpu_(gpu),
      bindings_(gpu, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}, VK_SHADER_STAGE_VERTEX_BIT, sizeof(std::uint32_t)) {}

void HiddenArea::fit(const std::array<Camera, 2>& eyes, const std::array<Rect, 2>& spared, Extent size) {
    corner_count_ = 0;
    gpu::reserve(corners_, gpu_, (triangles_[0].size() + triangles_[1].size()) * sizeof(glm::vec3),
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, gpu::Placement::upload);
    const glm::vec2 pixels(size.width, size.height);
    for (std::size_t eye = 0; eye < eyes.size(); ++eye) {
        const FieldOfView& fov = eyes[eye].fov;
        const glm::vec2 top_left(fov.left, fov.up);
        const glm::vec2 span = glm::vec2(fov.right, fov.down) - top_left;
        const glm::vec2 spared_low = glm::vec2(spared[eye].corner) / pixels;
        const glm::vec2 spared_high = spared_low + glm::vec2(spared[eye].size) / pixels;
        for (std::size_t first = 0; first + 3 <= triangles_[eye].size(); first += 3) {
            std::array<glm::vec2, 3> in_image{};
            std::ranges::transform(std::span(triangles_[eye]).subspan(first, 3), in_image.begin(),
                                   [&](const glm::vec2& tangent) { return (tangent - top_left) / span; });
            const glm::vec2 low = glm::min(in_image[0], glm::min(in_image[1], in_image[2]));
            const glm::vec2 high = glm::max(in_image[0], glm::max(in_image[1], in_image[2]));
            if (glm::all(glm::lessThan(glm::max(low, spared_low), glm::min(high, spared_high)))) {
                continue;
            }
            for (const glm::vec2& corner : in_image) {
                corners_.mapped<glm::vec3>()[corner_count_++] = {2.0F * corner - 1.0F, eye};
            }
        }
    }
}

void HiddenArea::draw(VkCommandBuffer commands, const gpu::RenderPass& pass, std::uint32_t first_eye) {
    if (corner_count_ > 0) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_for(pass));
        bindings_.push(commands, first_eye);
        gpu::bind_vertices(commands, corners_);
        vkCmdDraw(commands, corner_count_, 1, 0, 0);
    }
}

VkPipeline HiddenArea::pipeline_for(const gpu::RenderPass& pass) {
    constexpr std::array<VkVertexInputAttributeDescription, 1> corner{{{0, 0, VK_FORMAT_R32G32B32_SFLOAT, 0}}};
    gpu::Owned<VkPipeline>& pipeline = pipelines_.at(pass.spec().views - 1);
    if (pipeline == VK_NULL_HANDLE) {
        pipeline = gpu::make_pipeline(gpu_, pass, bindings_,
                                      {.vertex_shader = embedded::mask_vert,
                                       .vertex_stride = sizeof(glm::vec3),
                                       .attributes = corner,
                                       .sides = gpu::Sides::both});
    }
    return pipeline;
}

} // namespace marionette::render
