#include "tests/engine/simulator/d3d12_client_windows.hpp"

namespace marionette {

TEST_CASE("a Direct3D 12 session needs the requirements read, a device and a direct queue") {
    Client client({.extensions = {XR_KHR_D3D12_ENABLE_EXTENSION_NAME}, .validated = false});
    const auto create_with = [&](ID3D12Device* device, ID3D12CommandQueue* queue) {
        const XrGraphicsBindingD3D12KHR binding{XR_TYPE_GRAPHICS_BINDING_D3D12_KHR, nullptr, device, queue};
        return client.create_session(&binding);
    };
    CHECK(create_with(nullptr, nullptr) == XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    const ComPtr<ID3D12Device> device = make_d3d12_device(client);
    const ComPtr<ID3D12CommandQueue> direct = make_d3d12_queue(*device.Get(), D3D12_COMMAND_LIST_TYPE_DIRECT);
    const ComPtr<ID3D12CommandQueue> copying = make_d3d12_queue(*device.Get(), D3D12_COMMAND_LIST_TYPE_COPY);
    CHECK(create_with(nullptr, direct.Get()) == XR_ERROR_GRAPHICS_DEVICE_INVALID);
    CHECK(create_with(device.Get(), nullptr) == XR_ERROR_GRAPHICS_DEVICE_INVALID);
    CHECK(create_with(device.Get(), copying.Get()) == XR_ERROR_GRAPHICS_DEVICE_INVALID);
    CHECK(create_with(device.Get(), direct.Get()) == XR_SUCCESS);
}

TEST_CASE("a Direct3D 12 texture has the resource flags, the heap and the layout that were asked for") {
    const D3d12Client client({});
    XrSwapchainCreateInfo info = square(DXGI_FORMAT_R8G8B8A8_UNORM, 1, 2);
    info.usageFlags |= XR_SWAPCHAIN_USAGE_SAMPLED_BIT | XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT;
    info.faceCount = 6;
    info.mipCount = 7;
    const D3D12_RESOURCE_DESC cubes = client.first_texture(info);
    CHECK(cubes.Flags == (D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET | D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS));
    CHECK((cubes.DepthOrArraySize == 12 && cubes.MipLevels == 7));
    D3D12_HEAP_PROPERTIES heap{};
    direct3d_ok(D3d12Client::textures_of(client.create_swapchain(info)).at(0)->GetHeapProperties(&heap, nullptr));
    CHECK(heap.Type == D3D12_HEAP_TYPE_DEFAULT);

    info = square(DXGI_FORMAT_D32_FLOAT, 4, 2);
    info.usageFlags = XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_SAMPLED_BIT;
    info.height = 32;
    const D3D12_RESOURCE_DESC depth = client.first_texture(info);
    CHECK(depth.Flags == D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL);
    CHECK((depth.Width == 64 && depth.Height == 32 && depth.DepthOrArraySize == 2 && depth.SampleDesc.Count == 4));
}

} // namespace marionette
