#pragma once

#include "engine/platform/simulator/dxgi_windows.hpp"

#include <d3d11.h>

namespace marionette::simulator {

/// Copies the colour images of one swapchain to the CPU. Only `read` uses the program's immediate context, whose state
/// it leaves as it was.
class D3d11Readback {
public:
    D3d11Readback(ID3D11Device& device, const XrSwapchainCreateInfo& info, TexelFormat texels);

    /// As Images::read.
    [[nodiscard]] Texels read(ID3D11Texture2D& texture, std::uint32_t array_index, const XrRect2Di& area);

private:
    void copy_to_staging(ID3D11Texture2D& texture, UINT layer, const XrRect2Di& area) const;
    void append_staged_rows(const Extent& size);

    XrSwapchainCreateInfo info_;
    TexelFormat texels_;
    ComPtr<ID3D11DeviceContext> context_;
    ComPtr<ID3D11Texture2D> samples_; ///< This and the next are only for several samples.
    ComPtr<ID3D11Texture2D> resolved_;
    ComPtr<ID3D11Texture2D> staging_;
    std::vector<std::uint8_t> bytes_;
};

} // namespace marionette::simulator
