#include "tests/engine/simulator/d3d11_client_windows.hpp"

namespace marionette {

XrGraphicsRequirementsD3D11KHR d3d11_requirements(const Client& client) {
    XrGraphicsRequirementsD3D11KHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_D3D11_KHR};
    const auto read = client.function<PFN_xrGetD3D11GraphicsRequirementsKHR>("xrGetD3D11GraphicsRequirementsKHR");
    ok(read(client.instance, client.system, &needs));
    return needs;
}

ComPtr<ID3D11Device> make_d3d11_device(const LUID& adapter, D3D_FEATURE_LEVEL level) {
    ComPtr<ID3D11Device> device;
    direct3d_ok(D3D11CreateDevice(find_adapter(adapter).Get(), D3D_DRIVER_TYPE_UNKNOWN, nullptr, 0, &level, 1,
                                  D3D11_SDK_VERSION, &device, nullptr, nullptr));
    return device;
}

D3d11Client::D3d11Client(ClientOptions options)
    : Client(with_graphics(std::move(options), XR_KHR_D3D11_ENABLE_EXTENSION_NAME)) {
    const XrGraphicsRequirementsD3D11KHR needs = d3d11_requirements(*this);
    device = make_d3d11_device(needs.adapterLuid, needs.minFeatureLevel);
    device->GetImmediateContext(&context);
    const XrGraphicsBindingD3D11KHR binding{XR_TYPE_GRAPHICS_BINDING_D3D11_KHR, nullptr, device.Get()};
    ok(create_session(&binding));
    poll();
    ok(begin_session());
}

std::vector<ID3D11Texture2D*> D3d11Client::textures_of(XrSwapchain swapchain) {
    std::vector<ID3D11Texture2D*> textures;
    for (const auto& image : images_of<XrSwapchainImageD3D11KHR>(swapchain, XR_TYPE_SWAPCHAIN_IMAGE_D3D11_KHR)) {
        textures.push_back(image.texture);
    }
    return textures;
}

D3D11_TEXTURE2D_DESC D3d11Client::first_texture(const XrSwapchainCreateInfo& info) const {
    D3D11_TEXTURE2D_DESC description{};
    textures_of(create_swapchain(info)).at(0)->GetDesc(&description);
    return description;
}

ComPtr<ID3D11RenderTargetView> D3d11Client::view_of(ID3D11Texture2D* texture, const XrSwapchainCreateInfo& info,
                                                    UINT layer) const {
    D3D11_RENDER_TARGET_VIEW_DESC description{.Format = static_cast<DXGI_FORMAT>(info.format)};
    if (info.sampleCount > 1) {
        description.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY;
        description.Texture2DMSArray = {layer, 1};
    } else {
        description.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DARRAY;
        description.Texture2DArray = {0, layer, 1};
    }
    ComPtr<ID3D11RenderTargetView> view;
    direct3d_ok(device->CreateRenderTargetView(texture, &description, &view));
    return view;
}

XrSwapchain D3d11Client::filled(const XrSwapchainCreateInfo& info, const std::array<float, 4>& colour) const {
    XrSwapchain swapchain = create_swapchain(info);
    ID3D11Texture2D* texture = textures_of(swapchain).at(acquire_and_wait(swapchain));
    context->ClearRenderTargetView(view_of(texture, info, info.arraySize - 1).Get(), colour.data());
    ok(xrReleaseSwapchainImage(swapchain, nullptr));
    return swapchain;
}

XrSwapchain D3d11Client::quartered(const XrSwapchainCreateInfo& info, int only_face) const {
    std::vector<glm::u8vec4> texels(64 * 64);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i] = glm::u8vec4(std::array{red, green, blue, white}.at(i % 64 / 32 + i / (64 * 32) * 2), 255);
    }
    XrSwapchain swapchain = create_swapchain(info);
    ID3D11Texture2D* texture = textures_of(swapchain).at(acquire_and_wait(swapchain));
    const UINT layer = (info.arraySize - 1) * info.faceCount + static_cast<UINT>(only_face);
    context->UpdateSubresource(texture, D3D11CalcSubresource(0, layer, info.mipCount), nullptr, texels.data(),
                               64 * sizeof texels[0], 0);
    ok(xrReleaseSwapchainImage(swapchain, nullptr));
    return swapchain;
}

} // namespace marionette
