#include "engine/platform/simulator/d3d11_images_windows.hpp"

#include "engine/platform/simulator/d3d11_readback_windows.hpp"

#define XR_USE_GRAPHICS_API_D3D11
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

/// OpenXR allows more bind flags than were asked for. A headset's compositor samples every image, so programs that
/// have only met those may count on that without asking.
D3D11_TEXTURE2D_DESC describe(const XrSwapchainCreateInfo& info, const DxgiFormat& format) {
    D3D11_TEXTURE2D_DESC texture{.Width = info.width,
                                 .Height = info.height,
                                 .MipLevels = info.mipCount,
                                 .ArraySize = info.arraySize * info.faceCount,
                                 .Format = format.typeless,
                                 .SampleDesc = {info.sampleCount, 0},
                                 .Usage = D3D11_USAGE_DEFAULT,
                                 .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    texture.BindFlags |= format.texels ? D3D11_BIND_RENDER_TARGET : D3D11_BIND_DEPTH_STENCIL;
    if ((info.usageFlags & XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT) != 0) {
        texture.BindFlags |= D3D11_BIND_UNORDERED_ACCESS;
    }
    if (info.faceCount > 1) {
        texture.MiscFlags |= D3D11_RESOURCE_MISC_TEXTURECUBE;
    }
    if (info.mipCount > 1 && format.texels) {
        texture.MiscFlags |= D3D11_RESOURCE_MISC_GENERATE_MIPS; // No usage flag asks for this.
    }
    return texture;
}

ComPtr<ID3D11Texture2D> make_texture(ID3D11Device& device, const XrSwapchainCreateInfo& info,
                                     const DxgiFormat& format) {
    UINT qualities = 0;
    if (FAILED(device.CheckMultisampleQualityLevels(format.concrete, info.sampleCount, &qualities)) || qualities == 0) {
        refuse_images(info);
    }
    const D3D11_TEXTURE2D_DESC description = describe(info, format);
    ComPtr<ID3D11Texture2D> texture;
    const HRESULT result = device.CreateTexture2D(&description, nullptr, &texture);
    if (result == E_INVALIDARG) {
        refuse_images(info);
    }
    check_direct3d(result);
    return texture;
}

class D3d11Images final : public Images {
public:
    D3d11Images(ID3D11Device& device, const XrSwapchainCreateInfo& info, std::size_t count, bool readable)
        : format_(checked_dxgi_format(info)) {
        while (textures_.size() < count) {
            textures_.push_back(make_texture(device, info, format_));
        }
        if (readable && format_.texels) {
            readback_ = std::make_unique<D3d11Readback>(device, info, *format_.texels);
        }
    }

    void enumerate(std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageBaseHeader* output) const override {
        write_images(borrowed(textures_), &XrSwapchainImageD3D11KHR::texture, XR_TYPE_SWAPCHAIN_IMAGE_D3D11_KHR,
                     capacity, count, output);
    }

    [[nodiscard]] bool hold_depth() const override { return !format_.texels; }

    [[nodiscard]] Texels read(std::size_t image, std::uint32_t array_index, const XrRect2Di& area) override {
        return checked(readback_.get(), XR_ERROR_LAYER_INVALID).read(*textures_.at(image).Get(), array_index, area);
    }

private:
    DxgiFormat format_;
    std::vector<ComPtr<ID3D11Texture2D>> textures_;
    std::unique_ptr<D3d11Readback> readback_;
};

class D3d11Graphics final : public Graphics {
public:
    explicit D3d11Graphics(ID3D11Device& device) : device_(&device) {}

    [[nodiscard]] std::vector<std::int64_t> formats() const override { return concrete_dxgi_formats(); }

    [[nodiscard]] std::unique_ptr<Images> make_images(const XrSwapchainCreateInfo& info, std::size_t count,
                                                      bool readable) override {
        return std::make_unique<D3d11Images>(*device_.Get(), info, count, readable);
    }

private:
    ComPtr<ID3D11Device> device_;
};

} // namespace

std::unique_ptr<Graphics> make_d3d11_graphics(ID3D11Device& device) {
    return std::make_unique<D3d11Graphics>(device);
}

} // namespace marionette::simulator
