// XR_KHR_D3D12_enable. The program brings the device, so d3d12.dll is never loaded here.

#include "engine/platform/simulator/d3d12_images_windows.hpp"
#include "engine/platform/simulator/extensions_windows.hpp"
#include "engine/simulator/instance.hpp"

#define XR_USE_GRAPHICS_API_D3D12
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

XrResult get_requirements(XrInstance handle, XrSystemId system, XrGraphicsRequirementsD3D12KHR* output) {
    auto& instance = find<Instance>(handle);
    check_system(system);
    auto& requirements = checked(output, XR_TYPE_GRAPHICS_REQUIREMENTS_D3D12_KHR);
    requirements.adapterLuid = headset_adapter();
    requirements.minFeatureLevel = D3D_FEATURE_LEVEL_11_0; // Every device that can draw has it.
    instance.requirements_read.insert(GraphicsApi::direct3d12);
    return XR_SUCCESS;
}

} // namespace

std::unique_ptr<Graphics> bind_d3d12(const Instance& instance, const void* chain) {
    const auto* binding = find_in_chain<const XrGraphicsBindingD3D12KHR>(chain, XR_TYPE_GRAPHICS_BINDING_D3D12_KHR);
    if (binding == nullptr || !instance.has_extension(d3d12_extension)) {
        return nullptr;
    }
    require(instance.requirements_read.contains(GraphicsApi::direct3d12), XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    check_adapter(checked(binding->device, XR_ERROR_GRAPHICS_DEVICE_INVALID).GetAdapterLuid());
    if (checked(binding->queue, XR_ERROR_GRAPHICS_DEVICE_INVALID).GetDesc().Type != D3D12_COMMAND_LIST_TYPE_DIRECT) {
        refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "a Direct3D 12 queue that is not direct, and so cannot draw");
    }
    return make_d3d12_graphics({binding->device, binding->queue});
}

Commands d3d12_setup_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrGetD3D12GraphicsRequirementsKHR, get_requirements, d3d12_extension)};
}

} // namespace marionette::simulator
