#pragma once

#include "engine/simulator/layers.hpp"

namespace marionette::simulator {

/// Reads layers' pixels back from the program's Vulkan device.
class Readback {
public:
    explicit Readback(const VulkanDevice& vulkan) : vulkan_(vulkan) {}
    ~Readback();
    Readback(const Readback&) = delete;
    Readback& operator=(const Readback&) = delete;

    /// A picture for each layer, valid until the next call. It waits for the program's queue to be idle.
    [[nodiscard]] std::vector<Picture> read(std::span<const Layer> layers);

private:
    void reserve(std::size_t size);
    void free_buffer();

    const VulkanDevice& vulkan_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    std::span<const std::uint8_t> bytes_;
};

/// Composes the headset's pictures, for a screenshot or the parent process's window.
class Compositor {
public:
    Compositor(const World& world, const VulkanDevice& vulkan) : world_(world), readback_(vulkan) {}

    /// A frame with no layers leaves the last picture as it is.
    void show(std::vector<Layer> layers, XrTime display_time);

    /// Saves the last picture, if a screenshot was requested and it is not saved yet. A failure is logged.
    void save_screenshot() noexcept;

private:
    const World& world_;
    Readback readback_;
    protocol::ShownFrame frame_;
    bool unsaved_ = false;
};

} // namespace marionette::simulator
