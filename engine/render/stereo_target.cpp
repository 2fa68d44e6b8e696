#include "engine/render/stereo_target.hpp"

#include "engine/gpu/commands.hpp"

namespace marionette {

StereoTarget::StereoTarget(const Gpu& gpu, Renderer& renderer, std::span<const VkImage> images, Extent size,
                           VkFormat format)
    : gpu_(gpu), renderer_(renderer), images_(images.begin(), images.end()),
      view_(renderer.make_view(format, gpu.multiview_works() ? 2 : 1, seen_by::eyes)),
      copy_(gpu, {size, format, VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, 2}) {
    view_.pass.attach(images, size, 2);
}

void StereoTarget::draw(VkCommandBuffer commands, std::size_t image, const std::array<Camera, 2>& eyes,
                        bool keep_copy) {
    if (gpu_.multiview_works()) {
        renderer_.draw(commands, view_, image, eyes);
    } else {
        for (std::size_t eye = 0; eye < eyes.size(); ++eye) {
            renderer_.draw(commands, view_, 2 * image + eye, std::span(eyes).subspan(eye, 1));
        }
    }
    if (!keep_copy) {
        return;
    }
    const VkImageSubresourceLayers both{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 2};
    const VkImageCopy whole{both, {}, both, {}, to_vulkan_3d(copy_.spec().size)};
    barrier(commands, images_[image], use::colour_target, use::copy_source);
    barrier(commands, copy_, use::discarded, use::copy_target);
    vkCmdCopyImage(commands, images_[image], use::copy_source.layout, copy_, use::copy_target.layout, 1, &whole);
    barrier(commands, copy_, use::copy_target, use::copy_source);
    barrier(commands, images_[image], use::copy_source, use::colour_target);
    has_copy_ = true;
}

std::optional<Picture> StereoTarget::read_copy() {
    if (!has_copy_) {
        return std::nullopt;
    }
    const Extent eye = copy_.spec().size;
    const Extent pair{2 * eye.width, eye.height};
    reserve(pixels_, gpu_, byte_count(pair), VK_BUFFER_USAGE_TRANSFER_DST_BIT, Placement::readback);
    run_once(gpu_, [&](VkCommandBuffer commands) {
        for (const std::uint32_t layer : {0, 1}) {
            const VkBufferImageCopy half{.bufferOffset = layer * byte_count({eye.width, 1}),
                                         .bufferRowLength = to_vulkan(pair).width,
                                         .imageSubresource = colour_layer(layer),
                                         .imageExtent = to_vulkan_3d(eye)};
            vkCmdCopyImageToBuffer(commands, copy_, use::copy_source.layout, pixels_, 1, &half);
            barrier(commands, use::copy_target, use::copy_target);
        }
    });
    return Picture{pair, pixels_.mapped<std::uint8_t>().first(byte_count(pair)),
                   copy_.spec().format == VK_FORMAT_B8G8R8A8_SRGB};
}

} // namespace marionette
