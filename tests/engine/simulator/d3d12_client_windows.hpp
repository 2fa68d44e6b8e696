#pragma once

#include "tests/engine/simulator/direct3d_windows.hpp"

namespace marionette {

/// Reads the graphics requirements, and makes a device that meets them.
[[nodiscard]] ComPtr<ID3D12Device> make_d3d12_device(const Client& client);

[[nodiscard]] ComPtr<ID3D12CommandQueue> make_d3d12_queue(ID3D12Device& device, D3D12_COMMAND_LIST_TYPE type);

/// A client on Direct3D 12, whose session has begun. It never waits for its own drawing.
class D3d12Client : public Client {
public:
    explicit D3d12Client(ClientOptions options);
    ~D3d12Client();

    [[nodiscard]] static std::vector<ID3D12Resource*> textures_of(XrSwapchain swapchain);

    /// Of a new swapchain.
    [[nodiscard]] D3D12_RESOURCE_DESC first_texture(const XrSwapchainCreateInfo& info) const;

    /// Makes a swapchain and releases an image, with its last array element in that linear colour.
    [[nodiscard]] XrSwapchain filled(const XrSwapchainCreateInfo& info, const std::array<float, 4>& colour);

    /// Likewise with the quarters. A cube has them in `only_face`, and is otherwise black.
    [[nodiscard]] XrSwapchain quartered(const XrSwapchainCreateInfo& info = square(srgb), int only_face = 0);

    ComPtr<ID3D12Device> device;
    ComPtr<ID3D12CommandQueue> queue;

private:
    struct Patch {
        D3D12_RECT area;
        std::array<float, 4> colour;
    };

    XrSwapchain painted(const XrSwapchainCreateInfo& info, int face, const std::vector<Patch>& patches);

    std::vector<ComPtr<IUnknown>> in_use_; ///< By the queue.
};

} // namespace marionette
