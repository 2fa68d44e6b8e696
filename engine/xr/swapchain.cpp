#include "engine/xr/swapchain.hpp"

namespace marionette::xr {
namespace {

VkFormat choose_format(XrSession session) {
    for (const std::int64_t format :
         list_of(std::int64_t{}, "list the image formats", xrEnumerateSwapchainFormats, session)) {
        if (format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB) {
            return static_cast<VkFormat>(format);
        }
    }
    throw Failure("the OpenXR runtime offers no 8-bit sRGB image format");
}

Owned<XrSwapchain> create_swapchain(XrSession session, Extent size, VkFormat format) {
    const XrSwapchainCreateInfo info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                     .usageFlags =
                                         XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT,
                                     .format = format,
                                     .sampleCount = 1,
                                     .width = gpu::to_vulkan(size).width,
                                     .height = gpu::to_vulkan(size).height,
                                     .faceCount = 1,
                                     .arraySize = 2,
                                     .mipCount = 1};
    return make_owned(session, xrCreateSwapchain, xrDestroySwapchain, info, "make the eyes' images");
}

} // namespace

Swapchain::Swapchain(const Session& session, Extent size)
    : size_(size), format_(choose_format(session)), swapchain_(create_swapchain(session, size, format_)) {
    const auto list = [&](std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageVulkan2KHR* items) {
        return xrEnumerateSwapchainImages(swapchain_.get(), capacity, count,
                                          reinterpret_cast<XrSwapchainImageBaseHeader*>(items));
    };
    for (const auto& item :
         list_of(XrSwapchainImageVulkan2KHR{XR_TYPE_SWAPCHAIN_IMAGE_VULKAN2_KHR}, "list the eyes' images", list)) {
        images_.push_back(item.image);
    }
}

std::size_t Swapchain::acquire() {
    const XrSwapchainImageAcquireInfo acquire{XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
    if (stage_ == Stage::released) {
        call("acquire an image", xrAcquireSwapchainImage, swapchain_.get(), &acquire, &index_);
        stage_ = Stage::acquired;
    }
    const XrSwapchainImageWaitInfo wait{.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, .timeout = 1'000'000'000};
    while (stage_ == Stage::acquired &&
           check(timing::call_in(timing::CpuStage::waiting, xrWaitSwapchainImage, swapchain_.get(), &wait),
                 "wait for an image") == XR_TIMEOUT_EXPIRED) {
    }
    stage_ = Stage::ready;
    return index_;
}

const XrCompositionLayerProjection& Swapchain::release(const Eyes& eyes) {
    const XrSwapchainImageReleaseInfo release{XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    call("release an image", xrReleaseSwapchainImage, swapchain_.get(), &release);
    stage_ = Stage::released;
    for (const std::size_t side : both_sides) {
        views_[side] = {
            .type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
            .pose = eyes.views[side].pose,
            .fov = eyes.views[side].fov,
            .subImage = {swapchain_.get(), {{0, 0}, {size_.width, size_.height}}, static_cast<std::uint32_t>(side)}};
    }
    layer_ = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
              .space = eyes.space,
              .viewCount = gpu::count_of(views_),
              .views = views_.data()};
    return layer_;
}

} // namespace marionette::xr
