// Queries that the simulator shares. They are inline, because it calls Vulkan through its own copy of volk.
#pragma once

#include <volk.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace marionette::gpu {

/// Lower is better: discrete GPUs first, software renderers last.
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

[[nodiscard]] inline std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice physical) {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
    return families;
}

/// A memory type that has the `required` properties, and the `preferred` ones too if any type does.
[[nodiscard]] inline std::optional<std::uint32_t> find_memory_type(VkPhysicalDevice device,
                                                                   const VkMemoryRequirements& needs,
                                                                   VkMemoryPropertyFlags required,
                                                                   VkMemoryPropertyFlags preferred) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (const VkMemoryPropertyFlags flags : {required | preferred, required}) {
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((needs.memoryTypeBits >> type & 1) != 0 && (memory.memoryTypes[type].propertyFlags & flags) == flags) {
                return type;
            }
        }
    }
    return std::nullopt;
}

} // namespace marionette::gpu
