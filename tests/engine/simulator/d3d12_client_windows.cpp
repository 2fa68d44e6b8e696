#include "tests/engine/simulator/d3d12_client_windows.hpp"

namespace marionette {
namespace {

constexpr D3D12_COMMAND_LIST_TYPE direct = D3D12_COMMAND_LIST_TYPE_DIRECT;

D3D12_RENDER_TARGET_VIEW_DESC describe_view(const XrSwapchainCreateInfo& info, UINT layer) {
    D3D12_RENDER_TARGET_VIEW_DESC view{.Format = static_cast<DXGI_FORMAT>(info.format)};
    if (info.sampleCount > 1) {
        view.ViewDimension = D3D12_RTV_DIMENSION_TEXTURE2DMSARRAY;
        view.Texture2DMSArray = {layer, 1};
    } else {
        view.ViewDimension = D3D12_RTV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = {0, layer, 1, 0};
    }
    return view;
}

} // namespace

ComPtr<ID3D12Device> make_d3d12_device(const Client& client) {
    XrGraphicsRequirementsD3D12KHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_D3D12_KHR};
    const auto read = client.function<PFN_xrGetD3D12GraphicsRequirementsKHR>("xrGetD3D12GraphicsRequirementsKHR");
    ok(read(client.instance, client.system, &needs));
    ComPtr<ID3D12Device> device;
    direct3d_ok(D3D12CreateDevice(find_adapter(needs.adapterLuid).Get(), needs.minFeatureLevel, IID_PPV_ARGS(&device)));
    return device;
}

ComPtr<ID3D12CommandQueue> make_d3d12_queue(ID3D12Device& device, D3D12_COMMAND_LIST_TYPE type) {
    const D3D12_COMMAND_QUEUE_DESC description{.Type = type};
    ComPtr<ID3D12CommandQueue> queue;
    direct3d_ok(device.CreateCommandQueue(&description, IID_PPV_ARGS(&queue)));
    return queue;
}

D3d12Client::D3d12Client(ClientOptions options)
    : Client(with_graphics(std::move(options), XR_KHR_D3D12_ENABLE_EXTENSION_NAME)), device(make_d3d12_device(*this)),
      queue(make_d3d12_queue(*device.Get(), direct)) {
    const XrGraphicsBindingD3D12KHR binding{XR_TYPE_GRAPHICS_BINDING_D3D12_KHR, nullptr, device.Get(), queue.Get()};
    ok(create_session(&binding));
    poll();
    ok(begin_session());
}

D3d12Client::~D3d12Client() {
    CHECK(xrDestroySession(session) == XR_SUCCESS); // Which waits for the drawing.
    CHECK(device->GetDeviceRemovedReason() == S_OK);
}

std::vector<ID3D12Resource*> D3d12Client::textures_of(XrSwapchain swapchain) {
    std::vector<ID3D12Resource*> textures;
    for (const auto& image : images_of<XrSwapchainImageD3D12KHR>(swapchain, XR_TYPE_SWAPCHAIN_IMAGE_D3D12_KHR)) {
        textures.push_back(image.texture);
    }
    return textures;
}

D3D12_RESOURCE_DESC D3d12Client::first_texture(const XrSwapchainCreateInfo& info) const {
    return textures_of(create_swapchain(info)).at(0)->GetDesc();
}

XrSwapchain D3d12Client::filled(const XrSwapchainCreateInfo& info, const std::array<float, 4>& colour) {
    return painted(info, 0, {{{0, 0, 64, 64}, colour}});
}

XrSwapchain D3d12Client::quartered(const XrSwapchainCreateInfo& info, int only_face) {
    return painted(info, only_face,
                   {{{0, 0, 32, 32}, {1, 0, 0, 1}},
                    {{32, 0, 64, 32}, {0, 1, 0, 1}},
                    {{0, 32, 32, 64}, {0, 0, 1, 1}},
                    {{32, 32, 64, 64}, {1, 1, 1, 1}}});
}

XrSwapchain D3d12Client::painted(const XrSwapchainCreateInfo& info, int face, const std::vector<Patch>& patches) {
    XrSwapchain swapchain = create_swapchain(info);
    ID3D12Resource* texture = textures_of(swapchain).at(acquire_and_wait(swapchain));

    const D3D12_DESCRIPTOR_HEAP_DESC one_view{D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1};
    ComPtr<ID3D12DescriptorHeap> heap;
    direct3d_ok(device->CreateDescriptorHeap(&one_view, IID_PPV_ARGS(&heap)));
    const D3D12_CPU_DESCRIPTOR_HANDLE target = heap->GetCPUDescriptorHandleForHeapStart();
    const auto view = describe_view(info, (info.arraySize - 1) * info.faceCount + static_cast<UINT>(face));
    device->CreateRenderTargetView(texture, &view, target);

    ComPtr<ID3D12CommandAllocator> allocator;
    direct3d_ok(device->CreateCommandAllocator(direct, IID_PPV_ARGS(&allocator)));
    ComPtr<ID3D12GraphicsCommandList> commands;
    direct3d_ok(device->CreateCommandList(0, direct, allocator.Get(), nullptr, IID_PPV_ARGS(&commands)));
    for (const Patch& patch : patches) {
        commands->ClearRenderTargetView(target, patch.colour.data(), 1, &patch.area); // OpenXR promises the state.
    }
    direct3d_ok(commands->Close());
    ID3D12CommandList* const list = commands.Get();
    queue->ExecuteCommandLists(1, &list);
    in_use_.insert(in_use_.end(), {heap, allocator, commands});
    ok(xrReleaseSwapchainImage(swapchain, nullptr));
    return swapchain;
}

} // namespace marionette
