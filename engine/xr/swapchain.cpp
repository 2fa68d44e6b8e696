#include "engine/xr/swapchain.hpp"

namespace marionette::xr {
namespace {

Owned<XrSwapchain> create_swapchain(XrSession session, Extent size, VkFormat format, XrSwapchainUsageFlags usage) {
    const XrSwapchainCreateInfo info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                     .usageFlags = usage,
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

Swapchain::Swapchain(const Session& session, Extent size, VkFormat format, XrSwapchainUsageFlags usage)
    : size_(size), swapchain_(create_swapchain(session, size, format, usage)) {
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

void Swapchain::release() {
    const XrSwapchainImageReleaseInfo release{XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    call("release an image", xrReleaseSwapchainImage, swapchain_.get(), &release);
    stage_ = Stage::released;
}

XrSwapchainSubImage Swapchain::sub_image(std::size_t side) const {
    return {swapchain_.get(), {{0, 0}, {size_.width, size_.height}}, static_cast<std::uint32_t>(side)};
}

} // namespace marionette::xr
