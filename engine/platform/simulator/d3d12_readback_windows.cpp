#include "engine/platform/simulator/d3d12_readback_windows.hpp"

namespace marionette::simulator {
namespace {

/// Records a subresource's change of state, and the change back when it goes.
class BorrowedState {
public:
    BorrowedState(ID3D12GraphicsCommandList& commands, const D3D12_RESOURCE_TRANSITION_BARRIER& change)
        : commands_(commands), barrier_{.Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION, .Transition = change} {
        commands_.ResourceBarrier(1, &barrier_);
    }
    ~BorrowedState() {
        std::swap(barrier_.Transition.StateBefore, barrier_.Transition.StateAfter);
        commands_.ResourceBarrier(1, &barrier_);
    }
    BorrowedState(const BorrowedState&) = delete;
    BorrowedState& operator=(const BorrowedState&) = delete;

private:
    ID3D12GraphicsCommandList& commands_;
    D3D12_RESOURCE_BARRIER barrier_;
};

D3D12_TEXTURE_COPY_LOCATION location_of(ID3D12Resource& texture, UINT subresource = 0) {
    return {.pResource = &texture, .Type = D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX, .SubresourceIndex = subresource};
}

D3D12_RESOURCE_DESC describe_buffer(UINT64 bytes) {
    return {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
            .Width = bytes,
            .Height = 1,
            .DepthOrArraySize = 1,
            .MipLevels = 1,
            .SampleDesc = {1, 0},
            .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
}

} // namespace

D3d12Readback::D3d12Readback(const D3d12Device& device, const XrSwapchainCreateInfo& info, TexelFormat texels)
    : info_(info), texels_(texels), queue_(device.queue), fence_(device) {
    constexpr D3D12_COMMAND_LIST_TYPE type = D3D12_COMMAND_LIST_TYPE_DIRECT;
    check_direct3d(device.device->CreateCommandAllocator(type, IID_PPV_ARGS(&allocator_)));
    check_direct3d(device.device->CreateCommandList(0, type, allocator_.Get(), nullptr, IID_PPV_ARGS(&commands_)));
    check_direct3d(commands_->Close());

    D3D12_RESOURCE_DESC layer{.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                              .Width = info.width,
                              .Height = info.height,
                              .DepthOrArraySize = 1,
                              .MipLevels = 1,
                              .Format = static_cast<DXGI_FORMAT>(info.format),
                              .SampleDesc = {info.sampleCount, 0},
                              .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
    if (info.sampleCount > 1) {
        samples_ = device.make_resource(layer, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_COPY_DEST);
        layer.SampleDesc.Count = 1;
        resolved_ = device.make_resource(layer, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_RESOLVE_DEST);
    }
    UINT64 size = 0;
    device.device->GetCopyableFootprints(&layer, 0, 1, 0, &footprint_, nullptr, nullptr, &size);
    buffer_ = device.make_resource(describe_buffer(size), D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST);
}

Texels D3d12Readback::read(ID3D12Resource& texture, std::uint32_t array_index, const XrRect2Di& area) {
    const Extent size{area.extent.width, area.extent.height};
    bytes_.clear();
    // So that nothing can throw while the buffer is mapped.
    bytes_.reserve(texel_size(texels_) * static_cast<std::size_t>(size.width * size.height) * info_.faceCount);
    for (std::uint32_t face = 0; face < info_.faceCount; ++face) {
        check_direct3d(allocator_->Reset());
        check_direct3d(commands_->Reset(allocator_.Get(), nullptr));
        record_copy(texture, array_index * info_.faceCount + face, area);
        run_and_wait();
        append_copied_rows(size);
    }
    return {size, texels_, bytes_};
}

void D3d12Readback::record_copy(ID3D12Resource& texture, UINT layer, const XrRect2Di& area) const {
    ID3D12GraphicsCommandList& commands = *commands_.Get();
    const auto copy = [&](const D3D12_TEXTURE_COPY_LOCATION& from, D3D12_RESOURCE_STATES state,
                          const D3D12_TEXTURE_COPY_LOCATION& to, const D3D12_BOX* box) {
        const BorrowedState copied(commands,
                                   {from.pResource, from.SubresourceIndex, state, D3D12_RESOURCE_STATE_COPY_SOURCE});
        commands.CopyTextureRegion(&to, 0, 0, 0, &from, box);
    };
    const D3D12_TEXTURE_COPY_LOCATION image = location_of(texture, layer * info_.mipCount);
    const D3D12_TEXTURE_COPY_LOCATION buffer{
        .pResource = buffer_.Get(), .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT, .PlacedFootprint = footprint_};
    const auto box = box_of<D3D12_BOX>(area);
    if (!resolved_) {
        copy(image, D3D12_RESOURCE_STATE_RENDER_TARGET, buffer, &box);
        return;
    }
    // Wine cannot resolve a typeless texture, so the samples first go to one of the concrete format.
    copy(image, D3D12_RESOURCE_STATE_RENDER_TARGET, location_of(*samples_.Get()), nullptr);
    const BorrowedState resolving(
        commands, {samples_.Get(), 0, D3D12_RESOURCE_STATE_COPY_DEST, D3D12_RESOURCE_STATE_RESOLVE_SOURCE});
    commands.ResolveSubresource(resolved_.Get(), 0, samples_.Get(), 0, static_cast<DXGI_FORMAT>(info_.format));
    copy(location_of(*resolved_.Get()), D3D12_RESOURCE_STATE_RESOLVE_DEST, buffer, &box);
}

/// The program's drawing came earlier on the same queue.
void D3d12Readback::run_and_wait() {
    check_direct3d(commands_->Close());
    ID3D12CommandList* const list = commands_.Get();
    queue_->ExecuteCommandLists(1, &list);
    fence_.signal();
    check_direct3d(fence_.wait());
}

void D3d12Readback::append_copied_rows(const Extent& size) {
    void* mapped = nullptr;
    check_direct3d(buffer_->Map(0, nullptr, &mapped));
    append_rows(mapped, footprint_.Footprint.RowPitch, size, texels_, bytes_);
    const D3D12_RANGE nothing_written{0, 0};
    buffer_->Unmap(0, &nothing_written);
}

} // namespace marionette::simulator
