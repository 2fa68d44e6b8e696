// dxgi.dll is loaded when it is first called, so a program on another API does without it.

#include "engine/platform/simulator/dxgi_windows.hpp"

#include <dxgi1_6.h>

namespace marionette::simulator {
namespace {

constexpr std::uint32_t most_layers = 2048; // At feature level 11.0 and above.

ComPtr<IDXGIFactory6> make_factory() {
    // A copy that the program has brought comes first, as it does for the program. The current folder is not searched.
    static const HMODULE library = LoadLibraryExW(L"dxgi.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    require(library != nullptr, XR_ERROR_RUNTIME_FAILURE);
    const auto address = reinterpret_cast<void (*)()>(GetProcAddress(library, "CreateDXGIFactory1"));
    const auto create = reinterpret_cast<decltype(&CreateDXGIFactory1)>(address);
    require(create != nullptr, XR_ERROR_RUNTIME_FAILURE);
    ComPtr<IDXGIFactory6> factory;
    check_direct3d(create(IID_PPV_ARGS(&factory)));
    return factory;
}

} // namespace

void check_direct3d(HRESULT result) {
    require(result != E_OUTOFMEMORY, XR_ERROR_OUT_OF_MEMORY);
    require(SUCCEEDED(result), XR_ERROR_RUNTIME_FAILURE);
}

LUID headset_adapter() {
    ComPtr<IDXGIAdapter> adapter;
    check_direct3d(
        make_factory()->EnumAdapterByGpuPreference(0, DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE, IID_PPV_ARGS(&adapter)));
    DXGI_ADAPTER_DESC description{};
    check_direct3d(adapter->GetDesc(&description));
    return description.AdapterLuid;
}

void check_adapter(const LUID& adapter) {
    if (const LUID ours = headset_adapter(); adapter.LowPart != ours.LowPart || adapter.HighPart != ours.HighPart) {
        refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "a Direct3D device on another adapter than the requirements name");
    }
}

std::vector<std::int64_t> concrete_dxgi_formats() {
    std::vector<std::int64_t> names(dxgi_formats.size());
    std::ranges::transform(dxgi_formats, names.begin(), &DxgiFormat::concrete);
    return names;
}

const DxgiFormat& checked_dxgi_format(const XrSwapchainCreateInfo& info) {
    const DxgiFormat& format = *std::ranges::find(dxgi_formats, info.format, &DxgiFormat::concrete);
    XrSwapchainUsageFlags impossible =
        format.texels ? XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT;
    if (!format.texels || info.sampleCount > 1) {
        impossible |= XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT;
    }
    if ((info.usageFlags & impossible) != 0 || info.arraySize > most_layers / info.faceCount) {
        refuse_images(info);
    }
    return format;
}

void append_rows(const void* first_row, std::size_t pitch, const Extent& size, TexelFormat format,
                 std::vector<std::uint8_t>& bytes) {
    const std::size_t row_bytes = texel_size(format) * static_cast<std::size_t>(size.width);
    for (std::size_t y = 0; y < static_cast<std::size_t>(size.height); ++y) {
        const std::uint8_t* row = static_cast<const std::uint8_t*>(first_row) + y * pitch;
        bytes.insert(bytes.end(), row, row + row_bytes);
    }
}

} // namespace marionette::simulator
