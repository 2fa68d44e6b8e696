#pragma once

#include "engine/simulator/vulkan_setup.hpp"

namespace marionette::simulator {

/// The formats that swapchains can have on this device, best first.
[[nodiscard]] std::vector<std::int64_t> swapchain_formats(const VulkanDevice& vulkan);

/// The images of one swapchain.
class VulkanImages {
public:
    /// Throws for what the device cannot do. It does not use the queue, as xrCreateSwapchain must not. `readable` adds
    /// the usage that a compositor needs; otherwise a program gets no usage that it forgot to ask for.
    VulkanImages(const VulkanDevice& vulkan, const XrSwapchainCreateInfo& info, std::size_t count, bool readable);
    ~VulkanImages();
    VulkanImages(const VulkanImages&) = delete;
    VulkanImages& operator=(const VulkanImages&) = delete;

    [[nodiscard]] const std::vector<VkImage>& all() const { return images_; }
    [[nodiscard]] bool hold_depth() const { return hold_depth_; }

    /// The first call queues every image's transition to its attachment layout. It need not wait, because the program's
    /// work follows on the same queue.
    void prepare();

    /// Fences the program's work on that image. The destructor can then wait for it without touching the queue, which
    /// another thread may be using by then.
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
