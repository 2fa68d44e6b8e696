#pragma once

#include "engine/gpu/commands.hpp"
#include "engine/gpu/instance.hpp"
#include "engine/gpu/memory.hpp"
#include "engine/window/window_link.hpp"

namespace marionette::window {

/// Presents pictures in a window through its own Vulkan device. As it shares no queue with the headset, it can wait for
/// vsync and rebuild its swapchain freely, and it works when the headset's GPU drives no monitor.
class Presenter {
public:
    /// Takes ownership of the surface.
    Presenter(const gpu::GpuInstance& vulkan, VkSurfaceKHR surface);
    ~Presenter();

    /// Shows the link's next picture, if one comes in time.
    void show_next(WindowLink& link, std::chrono::milliseconds timeout);

private:
    struct Surface {
        VkInstance instance;
        VkSurfaceKHR handle;
        ~Surface() { vkDestroySurfaceKHR(instance, handle, nullptr); }
    };

    void stage(const Picture& picture);
    void rebuild(Extent wanted);
    void present(Extent picture);

    Surface surface_;
    gpu::Gpu gpu_;
    VkSurfaceFormatKHR format_;
    gpu::Buffer staging_;
    gpu::Owned<VkSwapchainKHR> swapchain_;
    Extent built_for_; ///< The picture size that the swapchain was made for; empty if it must be made again.
    Extent size_;
    std::vector<VkImage> images_;
    std::vector<gpu::Owned<VkSemaphore>> filled_; ///< Per image: only reacquiring one proves it unused.
    gpu::Owned<VkSemaphore> acquired_;
    gpu::Commands commands_;
};

} // namespace marionette::window
