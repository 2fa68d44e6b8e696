#include "engine/gpu/vulkan.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>

namespace marionette::gpu {
namespace {

const char* explain(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of GPU memory; try a smaller --eye-size";
    case VK_ERROR_DEVICE_LOST:
        return "the GPU was lost";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT:
        return "the driver lacks a feature; Marionette needs Vulkan 1.1";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window is gone";
    default:
        return "the driver refused";
    }
}

} // namespace

void check(VkResult result, const char* action) {
    if (result < 0) {
        throw Failure(fmt::format("cannot {}: {} (VkResult {})", action, explain(result), static_cast<int>(result)));
    }
}

} // namespace marionette::gpu
