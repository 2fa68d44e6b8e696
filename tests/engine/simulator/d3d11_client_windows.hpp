#pragma once

#include "tests/engine/simulator/direct3d_windows.hpp"

namespace marionette {

[[nodiscard]] XrGraphicsRequirementsD3D11KHR d3d11_requirements(const Client& client);

[[nodiscard]] ComPtr<ID3D11Device> make_d3d11_device(const LUID& adapter, D3D_FEATURE_LEVEL level);

/// A client on Direct3D 11, whose session has begun.
class D3d11Client : public Client {
public:
    explicit D3d11Client(ClientOptions options);

    [[nodiscard]] static std::vector<ID3D11Texture2D*> textures_of(XrSwapchain swapchain);

    /// Of a new swapchain.
    [[nodiscard]] D3D11_TEXTURE2D_DESC first_texture(const XrSwapchainCreateInfo& info) const;

    /// Of one layer's largest level, in the format that the swapchain was asked for.
    [[nodiscard]] ComPtr<ID3D11RenderTargetView> view_of(ID3D11Texture2D* texture, const XrSwapchainCreateInfo& info,
                                                         UINT layer) const;

    /// Makes a swapchain and releases an image, with its last array element in that linear colour.
    [[nodiscard]] XrSwapchain filled(const XrSwapchainCreateInfo& info, const std::array<float, 4>& colour) const;

    /// Likewise with the quarters, in one sample of 8-bit RGBA. A cube has them in `only_face`, and is otherwise black.
    [[nodiscard]] XrSwapchain quartered(const XrSwapchainCreateInfo& info = square(srgb), int only_face = 0) const;

    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
};

} // namespace marionette
