#include "tests/engine/simulator/d3d11_client_windows.hpp"

namespace marionette {

TEST_CASE("a Direct3D 11 session needs the requirements read, and a device that meets them") {
    Client client({.extensions = {XR_KHR_D3D11_ENABLE_EXTENSION_NAME}, .validated = false});
    const auto create_with = [&](ID3D11Device* device) {
        const XrGraphicsBindingD3D11KHR binding{XR_TYPE_GRAPHICS_BINDING_D3D11_KHR, nullptr, device};
        return client.create_session(&binding);
    };
    CHECK(create_with(nullptr) == XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    const XrGraphicsRequirementsD3D11KHR needs = d3d11_requirements(client);
    CHECK(create_with(nullptr) == XR_ERROR_GRAPHICS_DEVICE_INVALID);
    CHECK(create_with(make_d3d11_device(needs.adapterLuid, D3D_FEATURE_LEVEL_10_0).Get()) ==
          XR_ERROR_GRAPHICS_DEVICE_INVALID);
    CHECK(create_with(make_d3d11_device(needs.adapterLuid, needs.minFeatureLevel).Get()) == XR_SUCCESS);
}

TEST_CASE("a Direct3D 11 texture has the bind flags and the layout that were asked for") {
    const D3d11Client client({});
    XrSwapchainCreateInfo info = square(srgb, 1, 2);
    info.usageFlags |= XR_SWAPCHAIN_USAGE_SAMPLED_BIT | XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT;
    info.faceCount = 6;
    info.mipCount = 7;
    const D3D11_TEXTURE2D_DESC cubes = client.first_texture(info);
    CHECK(cubes.BindFlags == (D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS));
    CHECK(cubes.Usage == D3D11_USAGE_DEFAULT);
    CHECK((cubes.ArraySize == 12 && cubes.MipLevels == 7 && (cubes.MiscFlags & D3D11_RESOURCE_MISC_TEXTURECUBE) != 0));

    info = square(DXGI_FORMAT_D24_UNORM_S8_UINT, 4, 2);
    info.usageFlags = XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    info.height = 32;
    const D3D11_TEXTURE2D_DESC depth = client.first_texture(info);
    CHECK((depth.BindFlags & D3D11_BIND_DEPTH_STENCIL) != 0);
    CHECK((depth.Width == 64 && depth.Height == 32 && depth.ArraySize == 2 && depth.SampleDesc.Count == 4));
}

TEST_CASE("the program's Direct3D 11 state neither spoils a picture nor is changed by it") {
    Screenshot screenshot;
    {
        D3d11Client client({.variables = screenshot.variables()});
        const XrSwapchainCreateInfo info = square(srgb, 4);
        XrSwapchain swapchain = client.filled(info, {0, 1, 0, 1});
        const ComPtr<ID3D11RenderTargetView> target = client.view_of(D3d11Client::textures_of(swapchain)[0], info, 0);
        client.context->OMSetRenderTargets(1, target.GetAddressOf(), nullptr);
        // Nothing is drawn during the query, so this predicate has all that follows skipped.
        const D3D11_QUERY_DESC query{D3D11_QUERY_OCCLUSION_PREDICATE};
        ComPtr<ID3D11Predicate> predicate;
        direct3d_ok(client.device->CreatePredicate(&query, &predicate));
        client.context->Begin(predicate.Get());
        client.context->End(predicate.Get());
        client.context->SetPredication(predicate.Get(), FALSE);

        const XrCompositionLayerQuad quad = quad_of(client, whole(swapchain));
        ok(client.show({&quad}));

        ComPtr<ID3D11RenderTargetView> target_after;
        client.context->OMGetRenderTargets(1, &target_after, nullptr);
        ComPtr<ID3D11Predicate> predicate_after;
        BOOL value = TRUE;
        client.context->GetPredication(&predicate_after, &value);
        CHECK((target_after.Get() == target.Get() && predicate_after.Get() == predicate.Get() && value == FALSE));
    }
    CHECK(screenshot.shows_at({0, 0, -1}, green));
}

} // namespace marionette
