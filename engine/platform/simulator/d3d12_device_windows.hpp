#pragma once

#include "engine/platform/simulator/dxgi_windows.hpp"

// GCC returns a struct from a method differently from Microsoft's compiler. This has MinGW's header bridge the two.
#ifndef WIDL_EXPLICIT_AGGREGATE_RETURNS
#define WIDL_EXPLICIT_AGGREGATE_RETURNS
#endif
#include <d3d12.h>

namespace marionette::simulator {

/// The program's device and direct queue, which a session holds references to.
struct D3d12Device {
    /// In a heap of its own.
    [[nodiscard]] ComPtr<ID3D12Resource> make_resource(const D3D12_RESOURCE_DESC& description, D3D12_HEAP_TYPE heap,
                                                       D3D12_RESOURCE_STATES state) const;

    ComPtr<ID3D12Device> device;
    ComPtr<ID3D12CommandQueue> queue;
};

/// Marks a point in the queue's work, to wait for.
class D3d12Fence {
public:
    explicit D3d12Fence(const D3d12Device& device);

    void signal();

    /// For the work before the latest signal. It does not touch the queue.
    [[nodiscard]] HRESULT wait() const;

private:
    ComPtr<ID3D12CommandQueue> queue_;
    ComPtr<ID3D12Fence> fence_;
    UINT64 value_ = 0;
};

} // namespace marionette::simulator
