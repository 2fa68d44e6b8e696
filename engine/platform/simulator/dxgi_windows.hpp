// What Direct3D's versions share: COM's pointers and results, the adapter, the formats and rows of texels.
#pragma once

#include "engine/simulator/graphics/graphics.hpp"

#include <dxgi.h>
#include <wrl/client.h>

#include <array>

namespace marionette::simulator {

using Microsoft::WRL::ComPtr;

void check_direct3d(HRESULT result);

/// Pointers that hold no reference, as OpenXR gives a program its textures.
template <typename T>
[[nodiscard]] std::vector<T*> borrowed(const std::vector<ComPtr<T>>& owners) {
    std::vector<T*> pointers(owners.size());
    std::ranges::transform(owners, pointers.begin(), &ComPtr<T>::Get);
    return pointers;
}

/// Of the GPU that the headset is plugged into: the fastest.
[[nodiscard]] LUID headset_adapter();

/// Throws unless a program's device is on that one.
void check_adapter(const LUID& adapter);

struct DxgiFormat {
    DXGI_FORMAT concrete;              ///< What the program asks for, and the simulator reads.
    DXGI_FORMAT typeless;              ///< What OpenXR has textures made in, so that a view may choose its type.
    std::optional<TexelFormat> texels; ///< Nothing for depth.
};

/// Best first. Feature level 11.0 can draw to them all.
inline constexpr std::array<DxgiFormat, 13> dxgi_formats{
    {{DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_R8G8B8A8_TYPELESS, TexelFormat::srgb_rgba8},
     {DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, DXGI_FORMAT_B8G8R8A8_TYPELESS, TexelFormat::srgb_bgra8},
     {DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R8G8B8A8_TYPELESS, TexelFormat::rgba8},
     {DXGI_FORMAT_B8G8R8A8_UNORM, DXGI_FORMAT_B8G8R8A8_TYPELESS, TexelFormat::bgra8},
     {DXGI_FORMAT_R16G16B16A16_FLOAT, DXGI_FORMAT_R16G16B16A16_TYPELESS, TexelFormat::rgba16_float},
     {DXGI_FORMAT_R11G11B10_FLOAT, DXGI_FORMAT_R11G11B10_FLOAT, TexelFormat::rg11_b10_float}, // It has no typeless.
     {DXGI_FORMAT_R32G32B32A32_FLOAT, DXGI_FORMAT_R32G32B32A32_TYPELESS, TexelFormat::rgba32_float},
     {DXGI_FORMAT_R10G10B10A2_UNORM, DXGI_FORMAT_R10G10B10A2_TYPELESS, TexelFormat::rgb10_a2},
     {DXGI_FORMAT_R16G16B16A16_UNORM, DXGI_FORMAT_R16G16B16A16_TYPELESS, TexelFormat::rgba16},
     {DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_R32_TYPELESS},
     {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24G8_TYPELESS},
     {DXGI_FORMAT_D32_FLOAT_S8X24_UINT, DXGI_FORMAT_R32G8X24_TYPELESS},
     {DXGI_FORMAT_D16_UNORM, DXGI_FORMAT_R16_TYPELESS}}};

/// As Graphics::formats.
[[nodiscard]] std::vector<std::int64_t> concrete_dxgi_formats();

/// The format of a swapchain, which is one of those. Throws for a usage or a number of layers that no Direct3D device
/// can give it.
[[nodiscard]] const DxgiFormat& checked_dxgi_format(const XrSwapchainCreateInfo& info);

template <typename Box>
[[nodiscard]] Box box_of(const XrRect2Di& area) {
    return {.left = static_cast<UINT>(area.offset.x),
            .top = static_cast<UINT>(area.offset.y),
            .right = static_cast<UINT>(area.offset.x + area.extent.width),
            .bottom = static_cast<UINT>(area.offset.y + area.extent.height),
            .back = 1};
}

/// Appends rows that start `pitch` bytes apart, without the gaps between them.
void append_rows(const void* first_row, std::size_t pitch, const Extent& size, TexelFormat format,
                 std::vector<std::uint8_t>& bytes);

} // namespace marionette::simulator
