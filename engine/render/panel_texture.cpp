#include "engine/render/panel_texture.hpp"

#include "engine/render/texture_store.hpp"

namespace marionette::render {
namespace {

constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr std::uint32_t mip_levels = 4; // Any smaller and the text could not be read anyway.

} // namespace

PanelTexture::PanelTexture(const gpu::Gpu& gpu, Extent size, ImFontAtlas& fonts)
    : image_(gpu, {.size = size,
                   .format = format,
                   .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                            VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                   .levels = gpu.is_software() ? 1 : mip_levels}),
      sampler_(gpu::make_sampler(gpu)), pass_(gpu, {.colour = format}), painter_(gpu, pass_, fonts) {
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
