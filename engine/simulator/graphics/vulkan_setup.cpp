// XR_KHR_vulkan_enable and XR_KHR_vulkan_enable2. This library has its own copy of volk, separate from the program's.

#include "engine/simulator/graphics/vulkan_setup.hpp"

#include "engine/gpu/physical_device.hpp"
#include "engine/simulator/graphics/vulkan_images.hpp"
#include "engine/simulator/instance.hpp"

#include <algorithm>

namespace marionette::simulator {
namespace {

/// Uses the Vulkan loader that the program handed over, or else the system's.
void load_vulkan(VkInstance instance) {
    if (vkGetInstanceProcAddr == nullptr) {
        check_vulkan(volkInitialize());
    }
    volkLoadInstanceOnly(instance);
}

/// The GPU that the headset is plugged into: the first of the fastest kind.
VkPhysicalDevice headset_gpu(VkInstance instance) {
    load_vulkan(instance);
    std::uint32_t count = 0;
    check_vulkan(vkEnumeratePhysicalDevices(instance, &count, nullptr));
    std::vector<VkPhysicalDevice> gpus(count);
    check_vulkan(vkEnumeratePhysicalDevices(instance, &count, gpus.data()));
    require(!gpus.empty(), XR_ERROR_RUNTIME_FAILURE);
    return std::ranges::min(gpus, {}, gpu::gpu_rank);
}

bool has_queue(VkPhysicalDevice device, std::uint32_t family, std::uint32_t index) {
    const std::vector<VkQueueFamilyProperties> families = gpu::queue_families(device);
    return family < families.size() && index < families[family].queueCount;
}

XrResult get_requirements(XrInstance handle, XrSystemId system, XrGraphicsRequirementsVulkanKHR* output) {
    auto& instance = find<Instance>(handle);
    check_system(system);
    auto& requirements = checked(output, XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN_KHR);
    requirements.minApiVersionSupported = XR_MAKE_VERSION(1, 0, 0);
    requirements.maxApiVersionSupported = XR_MAKE_VERSION(1, 3, 0);
    instance.requirements_read.insert(GraphicsApi::vulkan);
    return XR_SUCCESS;
}

/// Images never leave the program's device, so no Vulkan extension is needed.
XrResult get_needed_extensions(XrInstance handle, XrSystemId system, std::uint32_t capacity, std::uint32_t* count,
                               char* buffer) {
    find<Instance>(handle);
    check_system(system);
    return write_string("", capacity, count, buffer);
}

XrResult get_gpu(XrInstance handle, XrSystemId system, VkInstance vulkan, VkPhysicalDevice* gpu) {
    find<Instance>(handle);
    check_system(system);
    require(vulkan != VK_NULL_HANDLE);
    checked(gpu) = headset_gpu(vulkan);
    return XR_SUCCESS;
}

XrResult get_gpu2(XrInstance handle, const XrVulkanGraphicsDeviceGetInfoKHR* get_info, VkPhysicalDevice* gpu) {
    find<Instance>(handle);
    const auto& info = checked(get_info, XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR);
    return get_gpu(handle, info.systemId, info.vulkanInstance, gpu);
}

template <typename CreateInfo>
const CreateInfo& checked_create_info(XrInstance handle, const CreateInfo* create_info, XrStructureType type) {
    find<Instance>(handle);
    const CreateInfo& info = checked(create_info, type);
    check_system(info.systemId);
    require(info.createFlags == 0 && info.pfnGetInstanceProcAddr != nullptr && info.vulkanCreateInfo != nullptr);
    return info;
}

XrResult create_instance(XrInstance handle, const XrVulkanInstanceCreateInfoKHR* create_info, VkInstance* created,
                         VkResult* outcome) {
    const auto& info = checked_create_info(handle, create_info, XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR);
    VkResult& result = checked(outcome);
    volkInitializeCustom(info.pfnGetInstanceProcAddr);
    result = vkCreateInstance(info.vulkanCreateInfo, info.vulkanAllocator, &checked(created));
    if (result == VK_SUCCESS) {
        load_vulkan(*created);
    }
    return XR_SUCCESS;
}

XrResult create_device(XrInstance handle, const XrVulkanDeviceCreateInfoKHR* create_info, VkDevice* created,
                       VkResult* outcome) {
    const auto& info = checked_create_info(handle, create_info, XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR);
    VkResult& result = checked(outcome);
    VkInstance vulkan = volkGetLoadedInstance();
    require(vulkan != VK_NULL_HANDLE && info.vulkanPhysicalDevice == headset_gpu(vulkan), XR_ERROR_HANDLE_INVALID);
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(info.pfnGetInstanceProcAddr(vulkan, "vkCreateDevice"));
    result = create(info.vulkanPhysicalDevice, info.vulkanCreateInfo, info.vulkanAllocator, &checked(created));
    return XR_SUCCESS;
}

} // namespace

void check_vulkan(VkResult result) {
    require(result != VK_ERROR_OUT_OF_HOST_MEMORY && result != VK_ERROR_OUT_OF_DEVICE_MEMORY, XR_ERROR_OUT_OF_MEMORY);
    require(result == VK_SUCCESS, XR_ERROR_RUNTIME_FAILURE);
}

void forget_vulkan_loader() {
    vkGetInstanceProcAddr = nullptr;
}

std::unique_ptr<Graphics> bind_vulkan(const Instance& instance, const void* chain) {
    const auto* binding = find_in_chain<const XrGraphicsBindingVulkanKHR>(chain, XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR);
    if (binding == nullptr || !instance.meets({vulkan_extension, vulkan2_extension})) {
        return nullptr;
    }
    require(instance.requirements_read.contains(GraphicsApi::vulkan), XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    return std::make_unique<VulkanGraphics>(*binding);
}

VulkanDevice::VulkanDevice(const XrGraphicsBindingVulkanKHR& binding)
    : gpu(binding.physicalDevice), device(binding.device), queue_family(binding.queueFamilyIndex) {
    require(binding.instance != VK_NULL_HANDLE && device != VK_NULL_HANDLE && gpu == headset_gpu(binding.instance) &&
                has_queue(gpu, queue_family, binding.queueIndex),
            XR_ERROR_GRAPHICS_DEVICE_INVALID);
    volkLoadDeviceTable(&calls, device);
    calls.vkGetDeviceQueue(device, queue_family, binding.queueIndex, &queue);
}

VkDeviceMemory VulkanDevice::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                                      VkMemoryPropertyFlags preferred) const {
    const std::uint32_t type =
        checked(gpu::find_memory_type(gpu, needs, required, preferred), XR_ERROR_RUNTIME_FAILURE);
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    check_vulkan(calls.vkAllocateMemory(device, &info, nullptr, &memory));
    return memory;
}

VkCommandBuffer VulkanDevice::make_commands(VkCommandPool& pool) const {
    const VkCommandPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                            .queueFamilyIndex = queue_family};
    check_vulkan(calls.vkCreateCommandPool(device, &pool_info, nullptr, &pool));
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    check_vulkan(calls.vkAllocateCommandBuffers(device, &info, &commands));
    return commands;
}

void VulkanDevice::submit(VkCommandBuffer commands, VkFence fence) const {
    const VkSubmitInfo work{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = commands == VK_NULL_HANDLE ? 0U : 1U,
                            .pCommandBuffers = &commands};
    check_vulkan(calls.vkQueueSubmit(queue, 1, &work, fence));
}

Commands vulkan_setup_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrGetVulkanGraphicsRequirementsKHR, get_requirements, vulkan_extension),
            SIMULATOR_EXTENSION_COMMAND(xrGetVulkanInstanceExtensionsKHR, get_needed_extensions, vulkan_extension),
            SIMULATOR_EXTENSION_COMMAND(xrGetVulkanDeviceExtensionsKHR, get_needed_extensions, vulkan_extension),
            SIMULATOR_EXTENSION_COMMAND(xrGetVulkanGraphicsDeviceKHR, get_gpu, vulkan_extension),
            SIMULATOR_EXTENSION_COMMAND(xrGetVulkanGraphicsRequirements2KHR, get_requirements, vulkan2_extension),
            SIMULATOR_EXTENSION_COMMAND(xrCreateVulkanInstanceKHR, create_instance, vulkan2_extension),
            SIMULATOR_EXTENSION_COMMAND(xrGetVulkanGraphicsDevice2KHR, get_gpu2, vulkan2_extension),
            SIMULATOR_EXTENSION_COMMAND(xrCreateVulkanDeviceKHR, create_device, vulkan2_extension)};
}

} // namespace marionette::simulator
