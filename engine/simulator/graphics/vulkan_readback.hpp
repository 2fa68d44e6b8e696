#pragma once

#include "engine/simulator/graphics/vulkan_setup.hpp"

namespace marionette::simulator {

/// A rectangle in some layers of a colour image that is in its attachment layout.
struct VulkanImagePart {
    VkImage image = VK_NULL_HANDLE;
    std::uint32_t first_layer = 0;
    std::uint32_t layer_count = 1;
    XrRect2Di area{};
    VkExtent3D size{};                 ///< Of the whole image.
    VkImage resolved = VK_NULL_HANDLE; ///< If `image` is multisampled, one layer of the same size that is not.
};

/// Reads images back from the program's device.
class VulkanReadback {
public:
    explicit VulkanReadback(const VulkanDevice& vulkan) : vulkan_(vulkan) {}
    ~VulkanReadback();
    VulkanReadback(const VulkanReadback&) = delete;
    VulkanReadback& operator=(const VulkanReadback&) = delete;

    /// Valid until the next call. It waits for the program's queue to be idle, and leaves the layout as it was.
    [[nodiscard]] std::span<const std::uint8_t> read(const VulkanImagePart& part, std::size_t texel_bytes);

private:
    void record_copy(const VulkanImagePart& part) const;
    void reserve(std::size_t size);
    void free_buffer();

    const VulkanDevice& vulkan_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    std::span<const std::uint8_t> bytes_;
};

} // namespace marionette::simulator
