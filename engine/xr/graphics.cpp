#include "engine/xr/graphics.hpp"

#include <algorithm>

namespace marionette::xr {
namespace {

VkResult create_instance(const Runtime& runtime, const VkInstanceCreateInfo& vulkan_info, VkInstance* instance) {
    XrGraphicsRequirementsVulkan2KHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN2_KHR};
    check(extension_function<PFN_xrGetVulkanGraphicsRequirements2KHR>(runtime, "xrGetVulkanGraphicsRequirements2KHR")(
              runtime, runtime.system(), &needs),
          "ask which Vulkan the runtime needs");
    VkApplicationInfo application = *vulkan_info.pApplicationInfo;
    application.apiVersion =
        std::max(application.apiVersion, VK_MAKE_API_VERSION(0, XR_VERSION_MAJOR(needs.minApiVersionSupported),
                                                             XR_VERSION_MINOR(needs.minApiVersionSupported), 0));
    VkInstanceCreateInfo raised = vulkan_info;
    raised.pApplicationInfo = &application;

    const XrVulkanInstanceCreateInfoKHR info{.type = XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR,
                                             .systemId = runtime.system(),
                                             .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
                                             .vulkanCreateInfo = &raised};
    VkResult result = VK_SUCCESS;
    check(extension_function<PFN_xrCreateVulkanInstanceKHR>(runtime, "xrCreateVulkanInstanceKHR")(runtime, &info,
                                                                                                  instance, &result),
          "start Vulkan");
    return result;
}

VkPhysicalDevice headset_gpu(const Runtime& runtime, VkInstance instance) {
    const XrVulkanGraphicsDeviceGetInfoKHR info{
        .type = XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR, .systemId = runtime.system(), .vulkanInstance = instance};
    VkPhysicalDevice device = VK_NULL_HANDLE;
    check(extension_function<PFN_xrGetVulkanGraphicsDevice2KHR>(runtime, "xrGetVulkanGraphicsDevice2KHR")(
              runtime, &info, &device),
          "find the headset's GPU");
    return device;
}

VkResult create_device(const Runtime& runtime, VkPhysicalDevice physical, const VkDeviceCreateInfo& vulkan_info,
                       VkDevice* device) {
    const XrVulkanDeviceCreateInfoKHR info{.type = XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR,
                                           .systemId = runtime.system(),
                                           .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
                                           .vulkanPhysicalDevice = physical,
                                           .vulkanCreateInfo = &vulkan_info};
    VkResult result = VK_SUCCESS;
    check(extension_function<PFN_xrCreateVulkanDeviceKHR>(runtime, "xrCreateVulkanDeviceKHR")(runtime, &info, device,
                                                                                              &result),
          "open the headset's GPU");
    return result;
}

} // namespace

Graphics::Graphics(const Runtime& runtime, std::span<const char* const> instance_extensions)
    : instance(instance_extensions,
               [&](const auto& info, VkInstance* made) { return create_instance(runtime, info, made); }),
      gpu(headset_gpu(runtime, instance), [&](VkPhysicalDevice physical, const auto& info, VkDevice* made) {
          return create_device(runtime, physical, info, made);
      }) {}

} // namespace marionette::xr
