#pragma once

#include "engine/platform/simulator/d3d12_device_windows.hpp"

namespace marionette::simulator {

/// Copies the colour images of one swapchain to the CPU, through the program's queue. They are render targets before
/// and after.
class D3d12Readback {
public:
    D3d12Readback(const D3d12Device& device, const XrSwapchainCreateInfo& info, TexelFormat texels);

    /// As Images::read.
    [[nodiscard]] Texels read(ID3D12Resource& texture, std::uint32_t array_index, const XrRect2Di& area);

private:
    void record_copy(ID3D12Resource& texture, UINT layer, const XrRect2Di& area) const;
    void run_and_wait();
    void append_copied_rows(const Extent& size);

    XrSwapchainCreateInfo info_;
    TexelFormat texels_;
    ComPtr<ID3D12CommandQueue> queue_;
    D3d12Fence fence_;
    ComPtr<ID3D12CommandAllocator> allocator_;
    ComPtr<ID3D12GraphicsCommandList> commands_;
    ComPtr<ID3D12Resource> samples_; ///< This and the next are only for several samples.
    ComPtr<ID3D12Resource> resolved_;
    ComPtr<ID3D12Resource> buffer_;
    D3D12_PLACED_SUBRESOURCE_FOOTPRINT footprint_{}; ///< Of one whole layer in the buffer.
    std::vector<std::uint8_t> bytes_;
};

} // namespace marionette::simulator
