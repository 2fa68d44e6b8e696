#include "engine/render/stereo_target.hpp"

#include "engine/gpu/commands.hpp"

namespace marionette::render {

StereoTarget::StereoTarget(const gpu::Gpu& gpu, Renderer& renderer, std::span<const VkImage> images, Extent size,
                           VkFormat format)
    : gpu_(gpu), renderer_(renderer), images_(images.begin(), images.end()), format_(format),
      copy_(gpu, {size, gpu::as_unorm(format), VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, 2}) {}

void StereoTarget::draw(VkCommandBuffer commands, std::size_t image, const std::array<Camera, 2>& eyes, bool keep_copy,
                        const std::optional<EyeAreas>& only) {
    const Visible whole{{{0, 0}, {copy_.spec().size.width, copy_.spec().size.height}}};
    const EyeAreas areas = only.value_or(EyeAreas{whole, whole});
    if (gpu_.multiview_works() && !only) {
        renderer_.draw(commands, view(2), image, eyes);
    } else {
        for (std::size_t eye = 0; eye < eyes.size(); ++eye) {
            if (areas[eye].area.size.x > 0) {
                renderer_.draw(commands, view(1), 2 * image + eye, std::span(eyes).subspan(eye, 1), &areas[eye]);
            }
        }
    }
    if (keep_copy) {
        keep(commands, images_[image], areas);
    }
}

const View& StereoTarget::view(std::uint32_t eyes_at_once) {
    std::optional<View>& view = views_[eyes_at_once - 1];
    if (!view) {
        view.emplace(renderer_.make_view(format_, eyes_at_once, seen_by::eyes));
        view->pass.attach(images_, copy_.spec().size, 2);
    }
    return *view;
}

void StereoTarget::keep(VkCommandBuffer commands, VkImage image, const EyeAreas& areas) {
    gpu::barrier(commands, image, gpu::use::colour_target, gpu::use::copy_source);
    gpu::barrier(commands, copy_, gpu::use::discarded, gpu::use::copy_target);
    for (std::size_t eye = 0; eye < areas.size(); ++eye) {
        const auto [offset, extent] = gpu::to_vulkan(areas[eye].area);
        const VkOffset3D corner{offset.x, offset.y, 0};
        const VkImageCopy part{
            gpu::colour_layer(eye), corner, gpu::colour_layer(eye), corner, {extent.width, extent.height, 1}};
        if (extent.width > 0) {
            vkCmdCopyImage(commands, image, gpu::use::copy_source.layout, copy_, gpu::use::copy_target.layout, 1,
                           &part);
        }
    }
    gpu::barrier(commands, copy_, gpu::use::copy_target, gpu::use::copy_source);
    gpu::barrier(commands, image, gpu::use::copy_source, gpu::use::colour_target);
    has_copy_ = true;
}

std::optional<Picture> StereoTarget::read_copy() {
    if (!has_copy_) {
        return std::nullopt;
    }
    const Extent eye = copy_.spec().size;
    const Extent pair{2 * eye.width, eye.height};
    gpu::reserve(pixels_, gpu_, byte_count(pair), VK_BUFFER_USAGE_TRANSFER_DST_BIT, gpu::Placement::readback);
    gpu::run_once(gpu_, [&](VkCommandBuffer commands) {
        for (const std::uint32_t layer : {0, 1}) {
            const VkBufferImageCopy half{.bufferOffset = layer * byte_count({eye.width, 1}),
                                         .bufferRowLength = gpu::to_vulkan(pair).width,
                                         .imageSubresource = gpu::colour_layer(layer),
                                         .imageExtent = gpu::to_vulkan_3d(eye)};
            vkCmdCopyImageToBuffer(commands, copy_, gpu::use::copy_source.layout, pixels_, 1, &half);
            gpu::barrier(commands, gpu::use::copy_target, gpu::use::copy_target);
        }
    });
    return Picture{pair, pixels_.mapped<std::uint8_t>().first(byte_count(pair)),
                   copy_.spec().format == VK_FORMAT_B8G8R8A8_UNORM};
}

} // namespace marionette::render
