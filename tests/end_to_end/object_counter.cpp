// A Vulkan layer that keeps the number of live device objects in the file that OBJECT_COUNT_FILE names.

#include <volk.h>
#include <vulkan/vk_layer.h>

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <map>
#include <mutex>
#include <string_view>

namespace {

PFN_vkGetInstanceProcAddr next_instance_function = nullptr;
PFN_vkGetDeviceProcAddr next_device_function = nullptr;
VkInstance latest_instance = VK_NULL_HANDLE;

void count(int change) {
    static std::mutex mutex;
    static std::ofstream file(std::getenv("OBJECT_COUNT_FILE"));
    static int live = 0;
    const std::lock_guard lock(mutex);
    live += change;
    file.seekp(0) << std::setw(10) << live << std::flush;
}

/// Stands in for a function that makes or destroys a `Handle`, and calls the one below it.
template <typename Handle, typename Info>
struct Counted {
    static inline VkResult (*next_create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*) = nullptr;
    static inline void (*next_destroy)(VkDevice, Handle, const VkAllocationCallbacks*) = nullptr;

    static VkResult create(VkDevice device, const Info* info, const VkAllocationCallbacks* memory, Handle* made) {
        const VkResult result = next_create(device, info, memory, made);
        count(result == VK_SUCCESS ? 1 : 0);
        return result;
    }

    static void destroy(VkDevice device, Handle handle, const VkAllocationCallbacks* memory) {
        count(handle != VK_NULL_HANDLE ? -1 : 0);
        next_destroy(device, handle, memory);
    }
};

struct Hook {
    PFN_vkVoidFunction ours;
    PFN_vkVoidFunction* next;
};
using Hooks = std::map<std::string_view, Hook>;

template <typename Handle, typename Info>
void add(Hooks& hooks, std::string_view create, std::string_view destroy) {
    using Kind = Counted<Handle, Info>;
    hooks[create] = {reinterpret_cast<PFN_vkVoidFunction>(Kind::create),
                     reinterpret_cast<PFN_vkVoidFunction*>(&Kind::next_create)};
    hooks[destroy] = {reinterpret_cast<PFN_vkVoidFunction>(Kind::destroy),
                      reinterpret_cast<PFN_vkVoidFunction*>(&Kind::next_destroy)};
}

/// Pipelines, and what pools hand out, are made several at a time; they show in the process's memory instead.
Hooks make_hooks() {
    Hooks hooks;
    add<VkDeviceMemory, VkMemoryAllocateInfo>(hooks, "vkAllocateMemory", "vkFreeMemory");
#define COUNT(kind) add<Vk##kind, Vk##kind##CreateInfo>(hooks, "vkCreate" #kind, "vkDestroy" #kind)
    COUNT(Buffer);
    COUNT(CommandPool);
    COUNT(DescriptorPool);
    COUNT(DescriptorSetLayout);
    COUNT(Fence);
    COUNT(Framebuffer);
    COUNT(Image);
    COUNT(ImageView);
    COUNT(PipelineLayout);
    COUNT(QueryPool);
    COUNT(RenderPass);
    COUNT(Sampler);
    COUNT(Semaphore);
    COUNT(ShaderModule);
#undef COUNT
    add<VkRenderPass, VkRenderPassCreateInfo2>(hooks, "vkCreateRenderPass2KHR", "vkDestroyRenderPass");
    return hooks;
}

/// The loader's note of the next layer, which each layer takes off the front of the list.
template <typename Link>
auto take_link(const void* chain, VkStructureType type) {
    auto* link = static_cast<Link*>(const_cast<void*>(chain));
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO) {
        link = static_cast<Link*>(const_cast<void*>(link->pNext));
    }
    auto* next = link->u.pLayerInfo;
    link->u.pLayerInfo = next->pNext;
    return next;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* memory, VkInstance* made) {
    next_instance_function =
        take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const VkResult result =
        reinterpret_cast<PFN_vkCreateInstance>(next_instance_function(nullptr, "vkCreateInstance"))(info, memory, made);
    latest_instance = *made;
    return result;
}

VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* memory,
                       VkDevice* made) {
    next_device_function = take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
                               ->pfnNextGetDeviceProcAddr;
    return reinterpret_cast<PFN_vkCreateDevice>(next_instance_function(latest_instance, "vkCreateDevice"))(
        gpu, info, memory, made);
}

} // namespace

extern "C" [[gnu::visibility("default")]] PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
    static const Hooks hooks = make_hooks();
    if (std::string_view(name) == "vkGetDeviceProcAddr") {
        return reinterpret_cast<PFN_vkVoidFunction>(device_function);
    }
    const auto hook = hooks.find(name);
    if (hook == hooks.end()) {
        return next_device_function(device, name);
    }
    *hook->second.next = next_device_function(device, name);
    return hook->second.ours;
}

extern "C" [[gnu::visibility("default")]] PFN_vkVoidFunction instance_function(VkInstance instance, const char* name) {
    const std::string_view wanted = name;
    if (wanted == "vkCreateInstance") {
        return reinterpret_cast<PFN_vkVoidFunction>(create_instance);
    }
    if (wanted == "vkCreateDevice") {
        return reinterpret_cast<PFN_vkVoidFunction>(create_device);
    }
    return wanted == "vkGetInstanceProcAddr" ? reinterpret_cast<PFN_vkVoidFunction>(instance_function)
                                             : next_instance_function(instance, name);
}
