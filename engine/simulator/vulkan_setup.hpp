#pragma once

#include "engine/simulator/calls.hpp"

#include <volk.h>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

namespace marionette::simulator {

void check_vulkan(VkResult result);

/// The program's device and queue, which a session borrows. Only Vulkan 1.0 may be used on them.
struct VulkanDevice {
    /// Refuses a binding that is not for the headset's GPU.
    explicit VulkanDevice(const XrGraphicsBindingVulkanKHR& binding);

    VkPhysicalDevice gpu;
    VkDevice device;
    std::uint32_t queue_family;
    VkQueue queue = VK_NULL_HANDLE;
    VolkDeviceTable calls{};
};

} // namespace marionette::simulator
