#pragma once

#include "engine/simulator/calls.hpp"

#include <volk.h>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

namespace marionette::simulator {

void check_vulkan(VkResult result);

/// The next instance may bring another.
void forget_vulkan_loader();

/// The program's device and queue, which a session borrows. Only Vulkan 1.0 may be used on them.
struct VulkanDevice {
    /// Refuses a binding that is not for the headset's GPU.
    explicit VulkanDevice(const XrGraphicsBindingVulkanKHR& binding);

    /// Of a type that has the `needed` properties, and the `liked` ones too if there is such a type.
    [[nodiscard]] VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags needed,
                                          VkMemoryPropertyFlags liked = 0) const;

    /// Makes `pool`, which the caller is to destroy, and one command buffer in it.
    [[nodiscard]] VkCommandBuffer make_commands(VkCommandPool& pool) const;

    /// Either may be null. Only the frame commands and the acquiring and releasing of images may use the queue.
    void submit(VkCommandBuffer commands, VkFence fence) const;

    VkPhysicalDevice gpu;
    VkDevice device;
    std::uint32_t queue_family;
    VkQueue queue = VK_NULL_HANDLE;
    VolkDeviceTable calls{};
};

} // namespace marionette::simulator
