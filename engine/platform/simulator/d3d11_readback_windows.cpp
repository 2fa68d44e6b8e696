#include "engine/platform/simulator/d3d11_readback_windows.hpp"

namespace marionette::simulator {
namespace {

/// A predicate is the only state of a context that bears on copies: it may have them skipped.
class SuspendedPredication {
public:
    explicit SuspendedPredication(ID3D11DeviceContext& context) : context_(context) {
        context_.GetPredication(&predicate_, &value_);
        context_.SetPredication(nullptr, FALSE);
    }
    ~SuspendedPredication() { context_.SetPredication(predicate_.Get(), value_); }
    SuspendedPredication(const SuspendedPredication&) = delete;
    SuspendedPredication& operator=(const SuspendedPredication&) = delete;

private:
    ID3D11DeviceContext& context_;
    ComPtr<ID3D11Predicate> predicate_;
    BOOL value_ = FALSE;
};

ComPtr<ID3D11Texture2D> make_texture(ID3D11Device& device, const D3D11_TEXTURE2D_DESC& description) {
    ComPtr<ID3D11Texture2D> texture;
    check_direct3d(device.CreateTexture2D(&description, nullptr, &texture));
    return texture;
}

} // namespace

D3d11Readback::D3d11Readback(ID3D11Device& device, const XrSwapchainCreateInfo& info, TexelFormat texels)
    : info_(info), texels_(texels) {
    device.GetImmediateContext(&context_);
    D3D11_TEXTURE2D_DESC layer{.Width = info.width,
                               .Height = info.height,
                               .MipLevels = 1,
                               .ArraySize = 1,
                               .Format = static_cast<DXGI_FORMAT>(info.format),
                               .SampleDesc = {info.sampleCount, 0},
                               .BindFlags = D3D11_BIND_RENDER_TARGET};
    if (info.sampleCount > 1) {
        samples_ = make_texture(device, layer);
        layer.SampleDesc.Count = 1;
        resolved_ = make_texture(device, layer);
    }
    layer.Usage = D3D11_USAGE_STAGING;
    layer.BindFlags = 0;
    layer.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    staging_ = make_texture(device, layer);
}

Texels D3d11Readback::read(ID3D11Texture2D& texture, std::uint32_t array_index, const XrRect2Di& area) {
    const Extent size{area.extent.width, area.extent.height};
    const SuspendedPredication unconditional(*context_.Get());
    bytes_.clear();
    // So that nothing can throw while the staging texture is mapped.
    bytes_.reserve(texel_size(texels_) * static_cast<std::size_t>(size.width * size.height) * info_.faceCount);
    for (std::uint32_t face = 0; face < info_.faceCount; ++face) {
        copy_to_staging(texture, array_index * info_.faceCount + face, area);
        append_staged_rows(size);
    }
    return {size, texels_, bytes_};
}

void D3d11Readback::copy_to_staging(ID3D11Texture2D& texture, UINT layer, const XrRect2Di& area) const {
    ID3D11Texture2D* source = &texture;
    UINT subresource = D3D11CalcSubresource(0, layer, info_.mipCount);
    if (resolved_) {
        // Wine cannot resolve a typeless texture, so the samples first go to one of the concrete format.
        context_->CopySubresourceRegion(samples_.Get(), 0, 0, 0, 0, source, subresource, nullptr);
        context_->ResolveSubresource(resolved_.Get(), 0, samples_.Get(), 0, static_cast<DXGI_FORMAT>(info_.format));
        source = resolved_.Get();
        subresource = 0;
    }
    const auto box = box_of<D3D11_BOX>(area);
    context_->CopySubresourceRegion(staging_.Get(), 0, 0, 0, 0, source, subresource, &box);
}

/// Mapping waits for the copy, and so for the program's drawing.
void D3d11Readback::append_staged_rows(const Extent& size) {
    D3D11_MAPPED_SUBRESOURCE mapped{};
    check_direct3d(context_->Map(staging_.Get(), 0, D3D11_MAP_READ, 0, &mapped));
    append_rows(mapped.pData, mapped.RowPitch, size, texels_, bytes_);
    context_->Unmap(staging_.Get(), 0);
}

} // namespace marionette::simulator
