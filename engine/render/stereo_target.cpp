#include "engine/render/stereo_target.hpp"

#include "engine/gpu/commands.hpp"

namespace marionette::render {

StereoTarget::StereoTarget(const gpu::Gpu& gpu, Renderer& renderer, std::span<const VkImage> images, Extent size,
                           VkFormat format, std::span<const VkImage> depths)
    : gpu_(gpu), renderer_(renderer), images_(images.begin(), images.end()), depths_(depths.begin(), depths.end()),
      format_(format), hidden_(gpu),
      copy_(gpu, {size, gpu::as_unorm(format), VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, 2}) {}

void StereoTarget::warm_up() {
    const View& used = view(gpu_.multiview_works() ? 2 : 1);
    renderer_.warm_up(used);
    std::ignore = hidden_.pipeline_for(used.pass);
}

EyeAreas StereoTarget::whole_eyes() const {
    const Visible whole{{{0, 0}, {copy_.spec().size.width, copy_.spec().size.height}}};
    return {whole, whole};
}

void StereoTarget::draw(VkCommandBuffer commands, Output output, const std::array<Camera, 2>& eyes,
                        const EyeAreas& copied, bool only_copied) {
    const std::size_t pair = depths_.empty() ? output.image : output.image * depths_.size() + output.depth;
    hidden_.fit(eyes, {copied[0].area, copied[1].area}, copy_.spec().size);
    const auto draw_from = [&](std::uint32_t eye, std::uint32_t count, const Visible* area) {
        const View& used = view(count);
        const auto hide = [&] { hidden_.draw(commands, used.pass, eye); };
        renderer_.draw(commands, used, count == 2 ? pair : 2 * pair + eye, std::span(eyes).subspan(eye, count), area,
                       std::cref(hide));
    };
    if (gpu_.multiview_works() && !only_copied) {
        draw_from(0, 2, nullptr);
    } else {
        for (const std::uint32_t eye : {0, 1}) {
            if (!only_copied || copied[eye].area.size.x > 0) {
                draw_from(eye, 1, only_copied ? &copied[eye] : nullptr);
            }
        }
    }
    if (copied[0].area.size.x > 0 || copied[1].area.size.x > 0) {
        keep(commands, images_[output.image], copied);
    }
}

const View& StereoTarget::view(std::uint32_t eyes_at_once) {
    std::optional<View>& view = views_[eyes_at_once - 1];
    if (!view) {
        view.emplace(renderer_.make_view(format_, eyes_at_once, seen_by::eyes,
                                         depths_.empty() ? std::nullopt : std::optional(depth_format)));
        view->pass.attach(images_, copy_.spec().size, 2, depths_);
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
