#include "engine/window/presenter.hpp"

#include <marionette/result.hpp>

#include <algorithm>

namespace marionette::window {
namespace {

constexpr std::uint64_t acquire_timeout_ns = 100'000'000; // A hidden window may never give an image back.

VkPhysicalDevice device_for(const gpu::GpuInstance& vulkan, VkSurfaceKHR surface) {
    for (VkPhysicalDevice device : vulkan.devices()) {
        if (gpu::find_queue_family(device, surface)) {
            return device;
        }
    }
    throw Failure("no Vulkan device can draw on this display; add --headless to run without a window");
}

bool is_blue_first(VkFormat format) {
    return format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_B8G8R8A8_SRGB;
}

/// The bytes are copied unconverted, so UNORM and SRGB formats look the same.
VkSurfaceFormatKHR choose_format(VkPhysicalDevice device, VkSurfaceKHR surface) {
    const auto formats = gpu::list_vulkan<VkSurfaceFormatKHR>("list the window's formats",
                                                              vkGetPhysicalDeviceSurfaceFormatsKHR, device, surface);
    for (const VkSurfaceFormatKHR& candidate : formats) {
        if (candidate.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (is_blue_first(candidate.format) || candidate.format == VK_FORMAT_R8G8B8A8_UNORM ||
             candidate.format == VK_FORMAT_R8G8B8A8_SRGB)) {
            return candidate;
        }
    }
    throw Failure("this display has no 8-bit colour format; add --headless to run without a window");
}

/// On Wayland, presenting in order blocks for as long as the window is hidden, and so would quitting.
bool offers_mailbox(VkPhysicalDevice device, VkSurfaceKHR surface) {
    const auto modes = gpu::list_vulkan<VkPresentModeKHR>("list the window's ways to present",
                                                          vkGetPhysicalDeviceSurfacePresentModesKHR, device, surface);
    return std::ranges::count(modes, VK_PRESENT_MODE_MAILBOX_KHR) > 0;
}

gpu::Owned<VkSemaphore> make_semaphore(const gpu::Gpu& gpu) {
    return gpu::make_owned(gpu, vkCreateSemaphore, vkDestroySemaphore,
                           VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}, "make a semaphore");
}

} // namespace

Presenter::Presenter(const gpu::GpuInstance& vulkan, VkSurfaceKHR surface)
    : surface_{vulkan, surface}, gpu_(device_for(vulkan, surface), {}, surface),
      format_(choose_format(gpu_.physical(), surface)), acquired_(make_semaphore(gpu_)), commands_(gpu_) {}

Presenter::~Presenter() {
    vkDeviceWaitIdle(gpu_);
}

void Presenter::show_next(WindowLink& link, std::chrono::milliseconds timeout) {
    commands_.wait();
    const std::optional<Picture> picture = link.borrow(timeout);
    if (!picture) {
        return;
    }
    try {
        stage(*picture);
    } catch (...) {
        link.release();
        throw;
    }
    link.release();
    if (picture->size != built_for_) {
        rebuild(picture->size);
    }
    if (!built_for_.empty()) {
        present(picture->size);
    }
}

void Presenter::stage(const Picture& picture) {
    gpu::reserve(staging_, gpu_, picture.bytes.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::Placement::upload);
    const std::span<const std::uint8_t> from = picture.bytes;
    const std::span<std::uint8_t> to = staging_.mapped<std::uint8_t>();
    if (picture.blue_first == is_blue_first(format_.format)) {
        std::copy(from.begin(), from.end(), to.begin());
        return;
    }
    for (std::size_t i = 0; i < from.size(); i += 4) {
        to[i] = from[i + 2];
        to[i + 1] = from[i + 1];
        to[i + 2] = from[i];
        to[i + 3] = from[i + 3];
    }
}

void Presenter::rebuild(Extent wanted) {
    gpu::check(vkDeviceWaitIdle(gpu_), "wait for the window");
    built_for_ = {};
    VkSurfaceCapabilitiesKHR limits{};
    gpu::check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_.physical(), surface_.handle, &limits),
               "measure the window");
    const VkExtent2D extent{
        std::clamp(gpu::to_vulkan(wanted).width, limits.minImageExtent.width, limits.maxImageExtent.width),
        std::clamp(gpu::to_vulkan(wanted).height, limits.minImageExtent.height, limits.maxImageExtent.height)};
    size_ = {static_cast<int>(extent.width), static_cast<int>(extent.height)};
    if (size_.empty()) {
        return;
    }
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = surface_.handle,
                                        .minImageCount = limits.minImageCount,
                                        .imageFormat = format_.format,
                                        .imageColorSpace = format_.colorSpace,
                                        .imageExtent = extent,
                                        .imageArrayLayers = 1,
                                        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                        .preTransform = limits.currentTransform,
                                        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                        .presentMode = offers_mailbox(gpu_.physical(), surface_.handle)
                                                           ? VK_PRESENT_MODE_MAILBOX_KHR
                                                           : VK_PRESENT_MODE_FIFO_KHR,
                                        .clipped = VK_TRUE,
                                        .oldSwapchain = swapchain_};
    swapchain_ = gpu::make_owned(gpu_, vkCreateSwapchainKHR, vkDestroySwapchainKHR, info, "make the window's images");
    images_ = gpu::list_vulkan<VkImage>("list the window's images", vkGetSwapchainImagesKHR, gpu_, swapchain_);
    while (filled_.size() < images_.size()) {
        filled_.push_back(make_semaphore(gpu_));
    }
    built_for_ = wanted;
}

void Presenter::present(Extent picture) {
    const auto usable = [&](VkResult result) {
        if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
            built_for_ = {};
        } else {
            gpu::check(result, "show the window");
        }
        return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    };
    std::uint32_t index = 0;
    if (!usable(vkAcquireNextImageKHR(gpu_, swapchain_, acquire_timeout_ns, acquired_, VK_NULL_HANDLE, &index))) {
        return;
    }

    VkCommandBuffer commands = commands_.begin();
    gpu::barrier(commands, images_[index], gpu::use::discarded, gpu::use::copy_target);
    if (picture != size_) { // The window is being resized, and the pictures have yet to catch up.
        gpu::clear_to_black(commands, images_[index]);
    }
    const Extent overlap{std::min(picture.width, size_.width), std::min(picture.height, size_.height)};
    const VkBufferImageCopy copy{.bufferRowLength = gpu::to_vulkan(picture).width,
                                 .imageSubresource = gpu::colour_layer(0),
                                 .imageExtent = gpu::to_vulkan_3d(overlap)};
    vkCmdCopyBufferToImage(commands, staging_, images_[index], gpu::use::copy_target.layout, 1, &copy);
    gpu::barrier(commands, images_[index], gpu::use::copy_target, gpu::use::presented);
    commands_.submit(acquired_, filled_[index]);

    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = filled_[index].address(),
                                .swapchainCount = 1,
                                .pSwapchains = swapchain_.address(),
                                .pImageIndices = &index};
    usable(vkQueuePresentKHR(gpu_.queue(), &info));
}

} // namespace marionette::window
