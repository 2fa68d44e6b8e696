#include "engine/platform/simulator/d3d12_images_windows.hpp"

#include "engine/platform/simulator/d3d12_readback_windows.hpp"

#define XR_USE_GRAPHICS_API_D3D12
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

/// Each is an attachment, as the state that OpenXR promises needs that, and each may be sampled.
D3D12_RESOURCE_DESC describe(const XrSwapchainCreateInfo& info, const DxgiFormat& format) {
    D3D12_RESOURCE_DESC texture{.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                .Width = info.width,
                                .Height = info.height,
                                .DepthOrArraySize = static_cast<UINT16>(info.arraySize * info.faceCount),
                                .MipLevels = static_cast<UINT16>(info.mipCount),
                                .Format = format.typeless,
                                .SampleDesc = {info.sampleCount, 0}};
    texture.Flags = format.texels ? D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET : D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL;
    if ((info.usageFlags & XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT) != 0) {
        texture.Flags |= D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
    }
    return texture;
}

bool has_sample_count(ID3D12Device& device, const XrSwapchainCreateInfo& info) {
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS levels{static_cast<DXGI_FORMAT>(info.format), info.sampleCount};
    return SUCCEEDED(device.CheckFeatureSupport(D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, &levels, sizeof levels)) &&
           levels.NumQualityLevels > 0;
}

class D3d12Images final : public Images {
public:
    D3d12Images(const D3d12Device& device, const XrSwapchainCreateInfo& info, std::size_t count, bool readable)
        : format_(checked_dxgi_format(info)), releases_(device) {
        if (!has_sample_count(*device.device.Get(), info)) {
            refuse_images(info);
        }
        const D3D12_RESOURCE_STATES state =
            format_.texels ? D3D12_RESOURCE_STATE_RENDER_TARGET : D3D12_RESOURCE_STATE_DEPTH_WRITE;
        while (textures_.size() < count) {
            textures_.push_back(device.make_resource(describe(info, format_), D3D12_HEAP_TYPE_DEFAULT, state));
        }
        if (readable && format_.texels) {
            readback_ = std::make_unique<D3d12Readback>(device, info, *format_.texels);
        }
    }

    /// Direct3D 12 frees a texture even while the GPU draws to it. The wait fails only on a removed device, whose work
    /// has ended too.
    ~D3d12Images() override { static_cast<void>(releases_.wait()); }

    void enumerate(std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageBaseHeader* output) const override {
        write_images(borrowed(textures_), &XrSwapchainImageD3D12KHR::texture, XR_TYPE_SWAPCHAIN_IMAGE_D3D12_KHR,
                     capacity, count, output);
    }

    [[nodiscard]] bool hold_depth() const override { return !format_.texels; }

    void note_release(std::size_t /*image*/) override { releases_.signal(); }

    [[nodiscard]] Texels read(std::size_t image, std::uint32_t array_index, const XrRect2Di& area) override {
        return checked(readback_.get(), XR_ERROR_LAYER_INVALID).read(*textures_.at(image).Get(), array_index, area);
    }

private:
    DxgiFormat format_;
    D3d12Fence releases_;
    std::vector<ComPtr<ID3D12Resource>> textures_;
    std::unique_ptr<D3d12Readback> readback_;
};

class D3d12Graphics final : public Graphics {
public:
    explicit D3d12Graphics(D3d12Device device) : device_(std::move(device)) {}

    [[nodiscard]] std::vector<std::int64_t> formats() const override { return concrete_dxgi_formats(); }

    [[nodiscard]] std::unique_ptr<Images> make_images(const XrSwapchainCreateInfo& info, std::size_t count,
                                                      bool readable) override {
        return std::make_unique<D3d12Images>(device_, info, count, readable);
    }

private:
    D3d12Device device_;
};

} // namespace

std::unique_ptr<Graphics> make_d3d12_graphics(D3d12Device device) {
    return std::make_unique<D3d12Graphics>(std::move(device));
}

} // namespace marionette::simulator
