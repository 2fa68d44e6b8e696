// What the clients on Direct3D 11 and 12 share.
#pragma once

#include "tests/engine/simulator/quarters.hpp"

// GCC returns a struct from a method differently from Microsoft's compiler. This has MinGW's header bridge the two.
#ifndef WIDL_EXPLICIT_AGGREGATE_RETURNS
#define WIDL_EXPLICIT_AGGREGATE_RETURNS
#endif
#include <d3d11.h>
#include <d3d12.h>
#include <dxgi1_4.h>
#include <wrl/client.h>

#define XR_USE_GRAPHICS_API_D3D11
#define XR_USE_GRAPHICS_API_D3D12
#include <openxr/openxr_platform.h>

namespace marionette {

using Microsoft::WRL::ComPtr;

inline constexpr DXGI_FORMAT srgb = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;

/// Fails the test on an error.
inline void direct3d_ok(HRESULT result) {
    REQUIRE(result == S_OK);
}

[[nodiscard]] inline ComPtr<IDXGIAdapter> find_adapter(const LUID& identifier) {
    ComPtr<IDXGIFactory4> factory;
    direct3d_ok(CreateDXGIFactory1(IID_PPV_ARGS(&factory)));
    ComPtr<IDXGIAdapter> adapter;
    direct3d_ok(factory->EnumAdapterByLuid(identifier, IID_PPV_ARGS(&adapter)));
    return adapter;
}

} // namespace marionette
