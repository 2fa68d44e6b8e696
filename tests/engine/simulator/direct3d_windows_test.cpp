// What holds for both Direct3D 11 and Direct3D 12.

#include "tests/engine/simulator/d3d11_client_windows.hpp"
#include "tests/engine/simulator/d3d12_client_windows.hpp"

#if __has_include(<catch2/catch_template_test_macros.hpp>) // Catch2 3.
#include <catch2/catch_template_test_macros.hpp>
#endif

namespace marionette {
namespace {

ULONG references_to(IUnknown& object) {
    object.AddRef();
    return object.Release();
}

} // namespace

TEMPLATE_TEST_CASE("Direct3D formats are concrete, and their textures typeless", "", D3d11Client, D3d12Client) {
    const std::map<std::int64_t, DXGI_FORMAT> families{
        {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_R8G8B8A8_TYPELESS},
        {DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R8G8B8A8_TYPELESS},
        {DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, DXGI_FORMAT_B8G8R8A8_TYPELESS},
        {DXGI_FORMAT_B8G8R8A8_UNORM, DXGI_FORMAT_B8G8R8A8_TYPELESS},
        {DXGI_FORMAT_R10G10B10A2_UNORM, DXGI_FORMAT_R10G10B10A2_TYPELESS},
        {DXGI_FORMAT_R11G11B10_FLOAT, DXGI_FORMAT_R11G11B10_FLOAT},
        {DXGI_FORMAT_R16G16B16A16_FLOAT, DXGI_FORMAT_R16G16B16A16_TYPELESS},
        {DXGI_FORMAT_R16G16B16A16_UNORM, DXGI_FORMAT_R16G16B16A16_TYPELESS},
        {DXGI_FORMAT_R32G32B32A32_FLOAT, DXGI_FORMAT_R32G32B32A32_TYPELESS},
        {DXGI_FORMAT_D16_UNORM, DXGI_FORMAT_R16_TYPELESS},
        {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24G8_TYPELESS},
        {DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_R32_TYPELESS},
        {DXGI_FORMAT_D32_FLOAT_S8X24_UINT, DXGI_FORMAT_R32G8X24_TYPELESS}};
    const TestType client({});
    std::vector<std::int64_t> formats(families.size());
    std::uint32_t count = 0;
    ok(xrEnumerateSwapchainFormats(client.session, static_cast<std::uint32_t>(formats.size()), &count, formats.data()));
    CHECK(formats[0] == srgb);
    for (const std::int64_t format : formats) {
        XrSwapchainCreateInfo info = square(format);
        info.usageFlags = XR_SWAPCHAIN_USAGE_SAMPLED_BIT;
        CHECK(client.first_texture(info).Format == families.at(format));
    }
}

TEMPLATE_TEST_CASE("a swapchain that Direct3D cannot make is refused", "", D3d11Client, D3d12Client) {
    const TestType client({.validated = false});
    const auto create = [&](XrSwapchainCreateInfo info, XrSwapchainUsageFlags usage = 0) {
        info.usageFlags = usage;
        XrSwapchain swapchain = XR_NULL_HANDLE;
        return xrCreateSwapchain(client.session, &info, &swapchain);
    };
    CHECK(create(square(DXGI_FORMAT_R8G8B8A8_TYPELESS)) == XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED);
    CHECK(create(square(srgb), XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) == XR_ERROR_FEATURE_UNSUPPORTED);
    CHECK(create(square(DXGI_FORMAT_D32_FLOAT), XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT) ==
          XR_ERROR_FEATURE_UNSUPPORTED);
    CHECK(create(square(srgb, 4), XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT) == XR_ERROR_FEATURE_UNSUPPORTED);
    CHECK(create(square(srgb, 2 * D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT)) == XR_ERROR_FEATURE_UNSUPPORTED);
    CHECK(create(square(srgb, 1, D3D11_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION + 1)) == XR_ERROR_FEATURE_UNSUPPORTED);
}

TEMPLATE_TEST_CASE("a Direct3D image has its origin at the top left, in any array element and with mip levels", "",
                   D3d11Client, D3d12Client) {
    XrSwapchainCreateInfo info = square(srgb, 1, GENERATE(1U, 3U));
    info.mipCount = GENERATE(1U, 4U);
    CAPTURE(info.arraySize, info.mipCount);
    Screenshot screenshot;
    {
        TestType client({.variables = screenshot.variables()});
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.quartered(info), info.arraySize - 1));
        ok(client.show({&quad}));
    }
    check_quarters(screenshot, Origin::top_left);
}

TEMPLATE_TEST_CASE("a Direct3D image's rectangle counts from the top too", "", D3d11Client, D3d12Client) {
    Screenshot screenshot;
    {
        TestType client({.variables = screenshot.variables()});
        const XrCompositionLayerQuad quad = quad_of(client, {client.quartered(), {{35, 22}, {21, 40}}, 0});
        ok(client.show({&quad}));
    }
    // Ten of its forty rows are green.
    CHECK((screenshot.shows_at({-0.45, 0.28, -1}, green) && screenshot.shows_at({0.45, 0.28, -1}, green)));
    CHECK((screenshot.shows_at({-0.45, 0.22, -1}, white) && screenshot.shows_at({0.45, -0.45, -1}, white)));
}

TEMPLATE_TEST_CASE("each Direct3D colour format is shown as the same light, with one sample or four", "", D3d11Client,
                   D3d12Client) {
    const DXGI_FORMAT format =
        GENERATE(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, DXGI_FORMAT_R8G8B8A8_UNORM,
                 DXGI_FORMAT_B8G8R8A8_UNORM, DXGI_FORMAT_R16G16B16A16_FLOAT, DXGI_FORMAT_R11G11B10_FLOAT,
                 DXGI_FORMAT_R32G32B32A32_FLOAT, DXGI_FORMAT_R10G10B10A2_UNORM, DXGI_FORMAT_R16G16B16A16_UNORM);
    const std::uint32_t samples = GENERATE(1U, 4U);
    CAPTURE(format, samples);
    Screenshot screenshot;
    {
        TestType client({.variables = screenshot.variables()});
        const XrCompositionLayerQuad quad =
            quad_of(client, whole(client.filled(square(format, samples, 2), {2, 0.5F, 0.25F, 1}), 1));
        ok(client.show({&quad}));
    }
    CHECK(screenshot.shows_at({0, 0, -1}, {255, 188, 137})); // By sRGB's formula, with what is over 1 clipped.
}

TEMPLATE_TEST_CASE("each face of a Direct3D cube lies as a cube map's does", "", D3d11Client, D3d12Client) {
    check_cube_faces<TestType>(srgb);
}

TEMPLATE_TEST_CASE("a Direct3D projection is shown to each eye, and may come with depth", "", D3d11Client,
                   D3d12Client) {
    Screenshot screenshot;
    {
        TestType client(
            {.variables = screenshot.variables(), .extensions = {XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME}});
        XrSwapchainCreateInfo info = square(DXGI_FORMAT_D32_FLOAT);
        info.usageFlags = XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
        XrSwapchain depths = client.create_swapchain(info);
        acquire_and_wait(depths);
        ok(xrReleaseSwapchainImage(depths, nullptr));
        const XrCompositionLayerDepthInfoKHR depth{
            XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR, nullptr, whole(depths), 0, 1, 0.1F, 100};
        const auto view_in = [&](const std::array<float, 4>& colour) {
            return XrCompositionLayerProjectionView{XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                                                    &depth,
                                                    identity_pose,
                                                    {-1, 1, 1, -1},
                                                    whole(client.filled(square(srgb), colour))};
        };
        const std::array views{view_in({1, 0, 0, 1}), view_in({0, 0, 1, 1})};
        const XrCompositionLayerProjection layer{.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                                 .space = client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW),
                                                 .viewCount = 2,
                                                 .views = views.data()};
        ok(client.show({&layer}));
    }
    CHECK((screenshot.shows(90, 70, red) && screenshot.shows(250, 70, blue)));
}

TEMPLATE_TEST_CASE("a session that has ended holds nothing of its Direct3D device", "", D3d11Client, D3d12Client) {
    const Screenshot screenshot;
    ComPtr<IUnknown> device;
    {
        TestType client({.variables = screenshot.variables()});
        device = client.device;
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.filled(square(srgb, 4), {1, 1, 1, 1})));
        ok(client.show({&quad}));
    }
    CHECK(references_to(*device.Get()) == 1); // Each texture that lives holds one more.
}

} // namespace marionette
