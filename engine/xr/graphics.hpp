#pragma once

#include "engine/gpu/device.hpp"
#include "engine/gpu/instance.hpp"
#include "engine/xr/runtime.hpp"

namespace marionette::xr {

/// Vulkan created through XR_KHR_vulkan_enable2: the runtime adds the extensions that it needs, and picks the GPU.
struct Graphics {
    Graphics(const Runtime& runtime, std::span<const char* const> instance_extensions);

    gpu::GpuInstance instance;
    gpu::Gpu gpu;
};

} // namespace marionette::xr
