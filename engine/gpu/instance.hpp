#pragma once

#include "engine/gpu/vulkan.hpp"

#include <functional>
#include <span>

namespace marionette::gpu {

/// Loads Vulkan. Throws a Failure that says what to install when there is no loader, or no driver with a device.
void require_vulkan_driver();

/// The process's one Vulkan instance, validated if that is wanted.
///
/// Device functions are loaded through the instance and not by volkLoadDevice, because the window has a device of
/// its own.
class GpuInstance {
public:
    /// Replaces vkCreateInstance, as an OpenXR runtime must create the instance itself.
    using Create = std::function<VkResult(const VkInstanceCreateInfo&, VkInstance*)>;

    explicit GpuInstance(std::span<const char* const> extensions = {}, const Create& create = {});
    ~GpuInstance();
    GpuInstance(const GpuInstance&) = delete;
    GpuInstance& operator=(const GpuInstance&) = delete;

    operator VkInstance() const { return instance_; }

    /// Discrete GPUs first, software renderers last.
    [[nodiscard]] std::vector<VkPhysicalDevice> devices() const;

private:
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

} // namespace marionette::gpu
