#pragma once

#include "engine/simulator/calls.hpp"

#include <volk.h>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

namespace marionette::simulator {

void check_vulkan(VkResult result);

/// The program's device and queue, which a session borrows. Only Vulkan 1.0 may be used on them.
struct VulkanDevice {
    /// Throws unless the binding is for the headset's GPU.
    explicit VulkanDevice(const XrGraphicsBindingVulkanKHR& binding);

    /// Of a type that has the `required` properties, and the `preferred` ones too if there is such a type.
    [[nodiscard]] VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                                          VkMemoryPropertyFlags preferred = 0) const;

    /// Creates `pool`, which the caller must destroy, and one command buffer in it.
    [[nodiscard]] VkCommandBuffer make_commands(VkCommandPool& pool) const;

    /// Either may be null. OpenXR lets only the frame commands and image acquire and release use the queue.
    void submit(VkCommandBuffer commands, VkFence fence) const;

    VkPhysicalDevice gpu;
    VkDevice device;
    std::uint32_t queue_family;
    VkQueue queue = VK_NULL_HANDLE;
    VolkDeviceTable calls{};
};

} // namespace marionette::simulator
