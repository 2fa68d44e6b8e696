// XR_KHR_D3D11_enable. The program brings the device, so d3d11.dll is never loaded here.

#include "engine/platform/simulator/d3d11_images_windows.hpp"
#include "engine/platform/simulator/dxgi_windows.hpp"
#include "engine/platform/simulator/extensions_windows.hpp"
#include "engine/simulator/instance.hpp"

#define XR_USE_GRAPHICS_API_D3D11
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

// Less would do for the simulator, but some programs make a device of just this level, and then use shader model 5.
constexpr D3D_FEATURE_LEVEL least_feature_level = D3D_FEATURE_LEVEL_11_0;

XrResult get_requirements(XrInstance handle, XrSystemId system, XrGraphicsRequirementsD3D11KHR* output) {
    auto& instance = find<Instance>(handle);
    check_system(system);
    auto& requirements = checked(output, XR_TYPE_GRAPHICS_REQUIREMENTS_D3D11_KHR);
    requirements.adapterLuid = headset_adapter();
    requirements.minFeatureLevel = least_feature_level;
    instance.requirements_read.insert(GraphicsApi::direct3d11);
    return XR_SUCCESS;
}

LUID adapter_of(ID3D11Device& device) {
    ComPtr<IDXGIDevice> dxgi_device;
    ComPtr<IDXGIAdapter> adapter;
    DXGI_ADAPTER_DESC description{};
    require(SUCCEEDED(device.QueryInterface(IID_PPV_ARGS(&dxgi_device))) &&
                SUCCEEDED(dxgi_device->GetAdapter(&adapter)) && SUCCEEDED(adapter->GetDesc(&description)),
            XR_ERROR_GRAPHICS_DEVICE_INVALID);
    return description.AdapterLuid;
}

} // namespace

std::unique_ptr<Graphics> bind_d3d11(const Instance& instance, const void* chain) {
    const auto* binding = find_in_chain<const XrGraphicsBindingD3D11KHR>(chain, XR_TYPE_GRAPHICS_BINDING_D3D11_KHR);
    if (binding == nullptr || !instance.has_extension(d3d11_extension)) {
        return nullptr;
    }
    require(instance.requirements_read.contains(GraphicsApi::direct3d11), XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    ID3D11Device& device = checked(binding->device, XR_ERROR_GRAPHICS_DEVICE_INVALID);
    check_adapter(adapter_of(device));
    if (device.GetFeatureLevel() < least_feature_level) {
        refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "a Direct3D device below feature level 11.0");
    }
    return make_d3d11_graphics(device);
}

Commands d3d11_setup_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrGetD3D11GraphicsRequirementsKHR, get_requirements, d3d11_extension)};
}

} // namespace marionette::simulator
