#pragma once

#include "engine/simulator/vulkan_setup.hpp"

namespace marionette::simulator {

/// The formats that swapchains can have on this device, best first.
[[nodiscard]] std::vector<std::int64_t> swapchain_formats(const VulkanDevice& vulkan);

/// The images of one swapchain.
class VulkanImages {
public:
    /// Refuses what the device cannot do. It leaves the queue alone, as xrCreateSwapchain must. `readable` is for a
    /// compositor; without one, a program gets no usage that it forgot to ask for.
    VulkanImages(const VulkanDevice& vulkan, const XrSwapchainCreateInfo& info, std::size_t count, bool readable);
    ~VulkanImages();
    VulkanImages(const VulkanImages&) = delete;
    VulkanImages& operator=(const VulkanImages&) = delete;

    [[nodiscard]] const std::vector<VkImage>& all() const { return images_; }
    [[nodiscard]] bool hold_depth() const { return hold_depth_; }

    /// The first call queues the move of every image to its attachment layout. It never waits: the program's own
    /// work follows on the same queue.
    void prepare();

    /// Marks the end of the program's work on that image, so that the images can be freed safely without touching the
    /// queue, which by then another thread may be using.
    void note_release(std::size_t image);

private:
    explicit VulkanImages(const VulkanDevice& vulkan) : vulkan_(vulkan) {}
    void add_image(const VkImageCreateInfo& info);
    void add_fence();
    void submit(VkCommandBuffer commands, VkFence fence) const;
    void record_first_layouts(VkImageAspectFlags aspects);

    const VulkanDevice& vulkan_;
    std::vector<VkImage> images_;
    std::vector<VkDeviceMemory> memories_;
    std::vector<VkFence> fences_; ///< For the last release of each image, and then for the first layouts.
    bool hold_depth_ = false;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer first_layouts_ = VK_NULL_HANDLE;
    bool submitted_ = false;
};

} // namespace marionette::simulator
