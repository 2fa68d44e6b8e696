#include "engine/gpu/instance.hpp"

#include "engine/gpu/physical_device.hpp"
#include "engine/gpu/validation.hpp"
#include "engine/platform/platform.hpp"
#include "engine/timing/frame_meter.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace marionette::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    report_validation("Vulkan", data->pMessage);
    return VK_FALSE;
}

constexpr VkDebugUtilsMessengerCreateInfoEXT messenger_info{
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    .pfnUserCallback = on_message};

constexpr VkApplicationInfo application{
    .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Marionette", .apiVersion = VK_API_VERSION_1_1};

/// A driver creates instances even if its hardware is absent, so count the devices.
bool has_device() {
    const platform::MutedStandardError quiet; // The loader lists every driver that it tried.
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance = VK_NULL_HANDLE;
    if (volkInitialize() != VK_SUCCESS || vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) {
        return false;
    }
    volkLoadInstanceOnly(instance);
    std::uint32_t count = 0;
    const VkResult result = vkEnumeratePhysicalDevices(instance, &count, nullptr);
    vkDestroyInstance(instance, nullptr);
    return result == VK_SUCCESS && count > 0;
}

/// Wraps one of volk's function pointers, to time the call.
template <timing::CpuStage Stage, auto& Pointer, typename Function = std::remove_reference_t<decltype(Pointer)>>
struct Metered;

template <timing::CpuStage Stage, auto& Pointer, typename Result, typename... Arguments>
struct Metered<Stage, Pointer, Result(VKAPI_PTR*)(Arguments...)> {
    static inline Result(VKAPI_PTR* real)(Arguments...) = nullptr;

    static VKAPI_ATTR Result VKAPI_CALL call(Arguments... arguments) {
        return timing::call_in(Stage, real, arguments...);
    }
    static void install() { real = std::exchange(Pointer, call); }
};

template <timing::CpuStage Stage, auto&... Pointers>
void meter() {
    (Metered<Stage, Pointers>::install(), ...);
}

/// Call after volkLoadInstance. A FrameMeter then counts the time inside Vulkan calls as the driver's instead of ours.
void meter_vulkan_calls() {
    // A call that is missing here counts as our own work.
    meter<timing::CpuStage::waiting, vkWaitForFences>();
    meter<timing::CpuStage::driver, vkResetFences, vkResetCommandPool, vkBeginCommandBuffer, vkEndCommandBuffer,
          vkQueueSubmit, vkUpdateDescriptorSets, vkGetQueryPoolResults>();
    meter<timing::CpuStage::driver, vkCmdBeginRenderPass, vkCmdEndRenderPass, vkCmdBindDescriptorSets,
          vkCmdBindIndexBuffer, vkCmdBindPipeline, vkCmdBindVertexBuffers, vkCmdBlitImage, vkCmdClearAttachments,
          vkCmdCopyImage, vkCmdCopyImageToBuffer, vkCmdDispatch, vkCmdDraw, vkCmdDrawIndexed, vkCmdDrawIndexedIndirect,
          vkCmdPipelineBarrier, vkCmdPushConstants, vkCmdResetQueryPool, vkCmdSetScissor, vkCmdSetViewport,
          vkCmdWriteTimestamp>();
    // These occur when a material is first used or a buffer grows.
    meter<timing::CpuStage::driver, vkCreateShaderModule, vkDestroyShaderModule, vkCreateGraphicsPipelines,
          vkCreateComputePipelines, vkCreateBuffer, vkDestroyBuffer, vkGetBufferMemoryRequirements, vkAllocateMemory,
          vkGetPhysicalDeviceMemoryProperties, vkFreeMemory, vkBindBufferMemory, vkMapMemory>();
}

} // namespace

void require_vulkan_driver() {
    static const bool found = has_device();
    if (!found) {
        throw Failure(fmt::format("no Vulkan driver was found; {}", platform::advice.vulkan_driver));
    }
}

GpuInstance::GpuInstance(std::span<const char* const> extensions, const Create& create) {
    require_vulkan_driver();
    std::vector<const char*> enabled(extensions.begin(), extensions.end());
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    if (validation_wanted()) {
        enabled.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        info.pNext = &messenger_info;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &validation_layer;
    }
    info.enabledExtensionCount = count_of(enabled);
    info.ppEnabledExtensionNames = enabled.data();

    const VkResult result = create ? create(info, &instance_) : vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        throw Failure(
            "MARIONETTE_VALIDATE needs Vulkan's validation layer; on Debian, install vulkan-validationlayers");
    }
    check(result, "start Vulkan");
    volkLoadInstance(instance_);
    meter_vulkan_calls();
    if (validation_wanted()) {
        check(vkCreateDebugUtilsMessengerEXT(instance_, &messenger_info, nullptr, &messenger_), "hear validation");
    }
}

GpuInstance::~GpuInstance() {
    if (messenger_ != VK_NULL_HANDLE) {
        vkDestroyDebugUtilsMessengerEXT(instance_, messenger_, nullptr);
    }
    vkDestroyInstance(instance_, nullptr);
}

std::vector<VkPhysicalDevice> GpuInstance::devices() const {
    auto devices = list_vulkan<VkPhysicalDevice>("list the GPUs", vkEnumeratePhysicalDevices, instance_);
    std::stable_sort(devices.begin(), devices.end(), [](auto a, auto b) { return gpu_rank(a) < gpu_rank(b); });
    return devices;
}

} // namespace marionette::gpu
