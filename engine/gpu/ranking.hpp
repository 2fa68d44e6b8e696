#pragma once

#include <volk.h>

namespace marionette::gpu {

/// Lower is better: discrete GPUs first, software renderers last. The simulator shares it, with its own copy of volk.
[[nodiscard]] inline int gpu_rank(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(device, &properties);
    switch (properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 0;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 2;
    default:
        return 1;
    }
}

} // namespace marionette::gpu
