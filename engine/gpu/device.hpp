#pragma once

#include "engine/gpu/physical_device.hpp"
#include "engine/gpu/vulkan.hpp"

#include <functional>
#include <optional>
#include <string>

namespace marionette::gpu {

/// The first queue family that does graphics and compute, and can present to `surface` if one is given.
[[nodiscard]] std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice physical,
                                                             VkSurfaceKHR surface = VK_NULL_HANDLE);

/// A logical device with multiview and one queue. Use it from one thread at a time.
class Gpu {
public:
    /// Replaces vkCreateDevice, as an OpenXR runtime must create the device itself.
    using Create = std::function<VkResult(VkPhysicalDevice, const VkDeviceCreateInfo&, VkDevice*)>;

    /// With a surface, the device can make swapchains for it.
    explicit Gpu(VkPhysicalDevice physical, const Create& create = {}, VkSurfaceKHR surface = VK_NULL_HANDLE);
    ~Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;

    operator VkDevice() const { return device_; }
    [[nodiscard]] VkPhysicalDevice physical() const { return physical_; }
    [[nodiscard]] VkQueue queue() const { return queue_; }
    [[nodiscard]] std::uint32_t queue_family() const { return queue_family_; }
    [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
    [[nodiscard]] std::string name() const { return properties_.deviceName; }
    [[nodiscard]] bool is_software() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }

    /// Whether multi-draw indirect is supported.
    [[nodiscard]] bool has_multi_draw() const { return has_multi_draw_; }

    /// Whether samplers should filter anisotropically.
    [[nodiscard]] bool has_anisotropy() const { return has_anisotropy_; }

    /// Mesa 22.3's software renderer (Debian 12) offers multiview, but draws both views into the first layer. Mesa
    /// 25.0, the first with Vulkan 1.4, is correct; the versions between are not trusted.
    [[nodiscard]] bool multiview_works() const {
        return !is_software() || properties_.apiVersion >= VK_MAKE_API_VERSION(0, 1, 4, 0);
    }

private:
    VkPhysicalDevice physical_;
    VkPhysicalDeviceProperties properties_{};
    std::uint32_t queue_family_ = 0;
    bool has_multi_draw_ = false;
    bool has_anisotropy_ = false;
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
};

} // namespace marionette::gpu
