#include "engine/platform/simulator/d3d12_device_windows.hpp"

namespace marionette::simulator {

ComPtr<ID3D12Resource> D3d12Device::make_resource(const D3D12_RESOURCE_DESC& description, D3D12_HEAP_TYPE heap,
                                                  D3D12_RESOURCE_STATES state) const {
    const D3D12_HEAP_PROPERTIES properties{.Type = heap};
    ComPtr<ID3D12Resource> resource;
    check_direct3d(device->CreateCommittedResource(&properties, D3D12_HEAP_FLAG_NONE, &description, state, nullptr,
                                                   IID_PPV_ARGS(&resource)));
    return resource;
}

D3d12Fence::D3d12Fence(const D3d12Device& device) : queue_(device.queue) {
    check_direct3d(device.device->CreateFence(value_, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&fence_)));
}

void D3d12Fence::signal() {
    check_direct3d(queue_->Signal(fence_.Get(), value_ + 1));
    ++value_;
}

HRESULT D3d12Fence::wait() const {
    return fence_->SetEventOnCompletion(value_, nullptr); // With no event, the call itself blocks.
}

} // namespace marionette::simulator
