#include "engine/gpu/device.hpp"

#include <marionette/result.hpp>

namespace marionette::gpu {

std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice physical, VkSurfaceKHR surface) {
    const std::vector<VkQueueFamilyProperties> families = queue_families(physical);
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        VkBool32 presents = VK_TRUE;
        if (surface != VK_NULL_HANDLE) {
            check(vkGetPhysicalDeviceSurfaceSupportKHR(physical, family, surface, &presents), "query the window");
        }
        if ((families[family].queueFlags & needed) == needed && presents == VK_TRUE) {
            return family;
        }
    }
    return std::nullopt;
}

Gpu::Gpu(VkPhysicalDevice physical, const Create& create, VkSurfaceKHR surface) : physical_(physical) {
    vkGetPhysicalDeviceProperties(physical, &properties_);
    const auto family = find_queue_family(physical, surface);
    if (!family || properties_.apiVersion < VK_API_VERSION_1_1) {
        throw Failure(name() + " cannot draw with Vulkan 1.1; update its driver");
    }
    queue_family_ = *family;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    // Not VkPhysicalDeviceVulkan11Features: runtimes chain single-feature structs, which Vulkan forbids beside it.
    VkPhysicalDeviceMultiviewFeatures multiview{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES,
                                                .multiview = VK_TRUE};
    VkPhysicalDeviceFeatures offered{};
    vkGetPhysicalDeviceFeatures(physical, &offered);
    has_multi_draw_ = offered.multiDrawIndirect == VK_TRUE && offered.drawIndirectFirstInstance == VK_TRUE;
    has_anisotropy_ = offered.samplerAnisotropy == VK_TRUE && !is_software(); // There it is very slow.
    const VkPhysicalDeviceFeatures features{.multiDrawIndirect = offered.multiDrawIndirect,
                                            .drawIndirectFirstInstance = offered.drawIndirectFirstInstance,
                                            .samplerAnisotropy = offered.samplerAnisotropy};
    // The first two resolve multisampled depth for the headset's depth layer, and are part of Vulkan 1.2.
    const std::array extensions{VK_KHR_CREATE_RENDERPASS_2_EXTENSION_NAME, VK_KHR_DEPTH_STENCIL_RESOLVE_EXTENSION_NAME,
                                VK_KHR_SWAPCHAIN_EXTENSION_NAME};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &multiview,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = surface != VK_NULL_HANDLE ? 3U : 2U,
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    const VkResult made =
        create ? create(physical, info, &device_) : vkCreateDevice(physical, &info, nullptr, &device_);
    check(made, made == VK_ERROR_EXTENSION_NOT_PRESENT ? "open the GPU, whose driver is too old" : "open the GPU");
    vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

Gpu::~Gpu() {
    vkDeviceWaitIdle(device_);
    vkDestroyDevice(device_, nullptr);
}

} // namespace marionette::gpu
