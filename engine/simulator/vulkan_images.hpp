#pragma once

#include "engine/simulator/vulkan_setup.hpp"

namespace marionette::simulator {

/// The formats that swapchains can have on this device, best first.
[[nodiscard]] std::vector<std::int64_t> swapchain_formats(const VulkanDevice& vulkan);

/// The images of one swapchain.
class VulkanImages {
public:
    /// Refuses what the device cannot do. It leaves the queue alone, as xrCreateSwapchain must.
    VulkanImages(const VulkanDevice& vulkan, const XrSwapchainCreateInfo& info, std::size_t count);
    ~VulkanImages();
    VulkanImages(const VulkanImages&) = delete;
    VulkanImages& operator=(const VulkanImages&) = delete;

    [[nodiscard]] const std::vector<VkImage>& all() const { return images_; }

    /// The first call queues the move of every image to its attachment layout. It never waits: the program's own
    /// work follows on the same queue.
    void prepare();

private:
    explicit VulkanImages(const VulkanDevice& vulkan) : vulkan_(vulkan) {}
    void add_image(const VkImageCreateInfo& info);
    void record_first_layouts(VkImageAspectFlags aspects);

    const VulkanDevice& vulkan_;
    std::vector<VkImage> images_;
    std::vector<VkDeviceMemory> memories_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer first_layouts_ = VK_NULL_HANDLE;
    bool submitted_ = false;
};

} // namespace marionette::simulator
