#include "engine/render/texture_store.hpp"

#include <algorithm>
#include <bit>

namespace marionette::render {
namespace {

StagedImage stage_image(const gpu::Gpu& gpu, std::span<const std::uint8_t> pixels, Extent size, VkFormat format,
                        std::uint32_t levels) {
    constexpr VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    StagedImage staged{{gpu, pixels.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::Placement::upload},
                       {gpu, {.size = size, .format = format, .usage = usage, .levels = levels}}};
    std::ranges::copy(pixels, staged.staging.mapped<std::uint8_t>().begin());
    return staged;
}

} // namespace

StagedImage stage_texture(const gpu::Gpu& gpu, const TextureAsset& asset) {
    const Texture& texture = asset.texture;
    const Texture white{1, 1, {255, 255, 255, 255}};
    const bool usable = !texture.pixels.empty() &&
                        std::cmp_less_equal(std::max(texture.width, texture.height), gpu.limits().maxImageDimension2D);
    const Texture& source = usable ? texture : white;
    const Extent size{source.width, source.height};
    // The shorter side sets the count, so that a colour ramp one pixel high gets no mip levels to blur it.
    const auto levels =
        static_cast<std::uint32_t>(std::bit_width(static_cast<unsigned>(std::min(size.width, size.height))));
    return stage_image(gpu, source.pixels, size,
                       asset.encoding == Encoding::srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM, levels);
}

void record_upload(VkCommandBuffer commands, const StagedImage& staged) {
    const auto& [staging, image] = staged;
    const VkBufferImageCopy whole{.imageSubresource = gpu::colour_layer(0),
                                  .imageExtent = gpu::to_vulkan_3d(image.spec().size)};
    gpu::barrier(commands, image, gpu::use::discarded, gpu::use::copy_target, 0);
    vkCmdCopyBufferToImage(commands, staging, image, gpu::use::copy_target.layout, 1, &whole);
    make_mip_levels(commands, image, gpu::use::copy_target);
}

gpu::Image upload_image(const gpu::Gpu& gpu, std::span<const std::uint8_t> pixels, Extent size, VkFormat format,
                        std::uint32_t levels) {
    StagedImage staged = stage_image(gpu, pixels, size, format, levels);
    gpu::run_once(gpu, [&](VkCommandBuffer commands) { record_upload(commands, staged); });
    return std::move(staged.image);
}

void make_mip_levels(VkCommandBuffer commands, const gpu::Image& image, const gpu::Use& first_level) {
    const Extent size = image.spec().size;
    const auto far_corner = [&](std::uint32_t level) {
        return VkOffset3D{size.width >> level, size.height >> level, 1};
    };
    gpu::barrier(commands, image, first_level, gpu::use::copy_source, 0);
    for (std::uint32_t level = 1; level < image.spec().levels; ++level) {
        const VkImageBlit halving{gpu::colour_layer(0, level - 1),
                                  {{}, far_corner(level - 1)},
                                  gpu::colour_layer(0, level),
                                  {{}, far_corner(level)}};
        gpu::barrier(commands, image, gpu::use::discarded, gpu::use::copy_target, level);
        vkCmdBlitImage(commands, image, gpu::use::copy_source.layout, image, gpu::use::copy_target.layout, 1, &halving,
                       VK_FILTER_LINEAR);
        gpu::barrier(commands, image, gpu::use::copy_target, gpu::use::copy_source, level);
    }
    gpu::barrier(commands, image, gpu::use::copy_source, gpu::use::sampled);
}

} // namespace marionette::render
