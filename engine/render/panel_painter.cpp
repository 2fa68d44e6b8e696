#include "engine/render/panel_painter.hpp"

#include "engine/render/texture_store.hpp"

#include <imgui.h>

#include <algorithm>
#include <cstring>

namespace marionette::render {
namespace embedded {
extern const gpu::Spirv imgui_vert;
extern const gpu::Spirv imgui_frag;
} // namespace embedded
namespace {

constexpr VkFormat texture_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr std::uint32_t mip_levels = 4;  // Any smaller and the text could not be read anyway.
constexpr int initial_vertices = 16'384; // Growing a buffer in the middle of a run can cost a frame.

constexpr std::array<VkVertexInputAttributeDescription, 3> attributes{{
    {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, pos)},
    {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, uv)},
    {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ImDrawVert, col)},
}};

gpu::Image upload_atlas(const gpu::Gpu& gpu, ImFontAtlas& fonts) {
    unsigned char* pixels = nullptr;
    Extent size;
    fonts.GetTexDataAsAlpha8(&pixels, &size.width, &size.height);
    const std::span coverage(pixels, static_cast<std::size_t>(size.width) * size.height);
    return upload_image(gpu, coverage, size, VK_FORMAT_R8_UNORM, 1);
}

Rect scissor(const ImVec4& clip, const ImVec2& canvas, Extent size) {
    const glm::vec2 pixels(size.width, size.height);
    const glm::vec2 scale = pixels / glm::vec2(canvas.x, canvas.y);
    const glm::ivec2 low = glm::clamp(glm::vec2(clip.x, clip.y) * scale, glm::vec2(0), pixels);
    const glm::ivec2 high = glm::clamp(glm::vec2(clip.z, clip.w) * scale, glm::vec2(low), pixels);
    return {low, high - low};
}

} // namespace

PanelPainter::PanelPainter(const gpu::Gpu& gpu, const gpu::RenderPass& pass, ImFontAtlas& fonts)
    : gpu_(gpu), pass_(pass), atlas_(upload_atlas(gpu, fonts)), sampler_(gpu::make_sampler(gpu)),
      bindings_(gpu, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
                VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, sizeof(ImVec2)),
      pipeline_(gpu::make_pipeline(gpu, pass, bindings_,
                                   {.vertex_shader = embedded::imgui_vert,
                                    .fragment_shader = embedded::imgui_frag,
                                    .vertex_stride = sizeof(ImDrawVert),
                                    .attributes = attributes,
                                    .blend = true})) {
    bindings_.set(0, atlas_.view(), sampler_);
    drawn_.reserve(initial_vertices * sizeof(ImDrawVert));
}

bool PanelPainter::update_copy(const ImDrawData& panel) {
    const std::size_t size = panel.TotalVtxCount * sizeof(ImDrawVert);
    bool differs = !std::exchange(has_drawn_, true) || size != drawn_.size();
    drawn_.resize(size);
    std::byte* kept = drawn_.data();
    for (int i = 0; i < panel.CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& vertices = panel.CmdLists[i]->VtxBuffer;
        const std::span bytes = std::as_bytes(std::span(vertices.begin(), vertices.end()));
        if (!bytes.empty() && std::memcmp(kept, bytes.data(), bytes.size()) != 0) {
            std::memcpy(kept, bytes.data(), bytes.size());
            differs = true;
        }
        kept += bytes.size();
    }
    return differs;
}

bool PanelPainter::store(const ImDrawData& panel) {
    if (!update_copy(panel)) {
        return false;
    }
    gpu::reserve(vertices_, gpu_, std::max(panel.TotalVtxCount, initial_vertices) * sizeof(ImDrawVert),
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, gpu::Placement::upload);
    gpu::reserve(indices_, gpu_, std::max(panel.TotalIdxCount, 3 * initial_vertices) * sizeof(ImDrawIdx),
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT, gpu::Placement::upload);
    auto vertex = vertices_.mapped<ImDrawVert>().begin();
    auto index = indices_.mapped<ImDrawIdx>().begin();
    for (int i = 0; i < panel.CmdListsCount; ++i) {
        const ImDrawList& list = *panel.CmdLists[i];
        vertex = std::copy(list.VtxBuffer.begin(), list.VtxBuffer.end(), vertex);
        index = std::copy(list.IdxBuffer.begin(), list.IdxBuffer.end(), index);
    }
    return true;
}

void PanelPainter::draw(VkCommandBuffer commands, const ImDrawData& panel) const {
    static_assert(sizeof(ImDrawIdx) == sizeof(std::uint16_t));
    pass_.begin(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    bindings_.bind(commands);
    bindings_.push(commands, panel.DisplaySize);
    gpu::bind_vertices(commands, vertices_);
    vkCmdBindIndexBuffer(commands, indices_, 0, VK_INDEX_TYPE_UINT16);
    std::uint32_t first_index = 0;
    int first_vertex = 0;
    for (int i = 0; i < panel.CmdListsCount; ++i) {
        const ImDrawList& list = *panel.CmdLists[i];
        for (const ImDrawCmd& part : list.CmdBuffer) {
            gpu::set_scissor(commands, scissor(part.ClipRect, panel.DisplaySize, pass_.size()));
            vkCmdDrawIndexed(commands, part.ElemCount, 1, first_index + part.IdxOffset,
                             first_vertex + static_cast<int>(part.VtxOffset), 0);
        }
        first_index += list.IdxBuffer.Size;
        first_vertex += list.VtxBuffer.Size;
    }
    vkCmdEndRenderPass(commands);
}

PanelTexture::PanelTexture(const gpu::Gpu& gpu, Extent size, ImFontAtlas& fonts)
    : image_(gpu, {.size = size,
                   .format = texture_format,
                   .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                            VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                   .levels = gpu.is_software() ? 1 : mip_levels}),
      sampler_(gpu::make_sampler(gpu)), pass_(gpu, {.colour = texture_format}), painter_(gpu, pass_, fonts) {
    pass_.attach(image_);
    gpu::run_once(
        gpu, [&](VkCommandBuffer commands) { gpu::barrier(commands, image_, gpu::use::discarded, gpu::use::sampled); });
}

void PanelTexture::record(VkCommandBuffer commands, const ImDrawData& panel) {
    if (painter_.store(panel)) {
        gpu::barrier(commands, image_, gpu::use::discarded, gpu::use::colour_target, 0);
        painter_.draw(commands, panel);
        make_mip_levels(commands, image_, gpu::use::colour_target);
    }
}

} // namespace marionette::render
