#pragma once

#include "engine/gpu/device.hpp"

#include <span>

namespace marionette::gpu {

enum class Placement : std::uint8_t {
    gpu,      ///< Not mapped.
    upload,   ///< Mapped, for the CPU to write and never read.
    readback, ///< Mapped, for the CPU to read.
};

class Buffer {
public:
    Buffer() = default;
    Buffer(const Gpu& gpu, std::size_t size, VkBufferUsageFlags usage, Placement placement);

    operator VkBuffer() const { return buffer_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    template <typename T>
    [[nodiscard]] std::span<T> mapped() const {
        return {static_cast<T*>(mapped_), size_ / sizeof(T)};
    }

private:
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    std::size_t size_ = 0;
    void* mapped_ = nullptr;
};

/// Replaces `buffer` with a larger, blank one if it is under `size`.
void reserve(Buffer& buffer, const Gpu& gpu, std::size_t size, VkBufferUsageFlags usage, Placement placement);

/// A buffer in the GPU's own memory that holds `bytes`. Waits for the copy.
[[nodiscard]] Buffer upload(const Gpu& gpu, std::span<const std::byte> bytes, VkBufferUsageFlags usage);

struct ImageSpec {
    Extent size;
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageUsageFlags usage = 0;
    std::uint32_t layers = 1;
    std::uint32_t levels = 1;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkImageCreateFlags flags = 0;
};

/// The UNORM equivalent of an 8-bit sRGB format. Copying, scaling and overlaying in it skip the sRGB conversion, which
/// makes them three times as fast on a software renderer.
[[nodiscard]] inline VkFormat as_unorm(VkFormat srgb) {
    return srgb == VK_FORMAT_B8G8R8A8_SRGB ? VK_FORMAT_B8G8R8A8_UNORM : VK_FORMAT_R8G8B8A8_UNORM;
}

[[nodiscard]] Owned<VkImageView> make_view(const Gpu& gpu, VkImage image, const ImageSpec& spec,
                                           std::uint32_t first_layer = 0);

class Image {
public:
    Image() = default;
    Image(const Gpu& gpu, const ImageSpec& spec);

    operator VkImage() const { return image_; }
    /// Of every layer and level. Null for an image that is used only for transfers.
    [[nodiscard]] VkImageView view() const { return view_; }
    [[nodiscard]] const ImageSpec& spec() const { return spec_; }

private:
    ImageSpec spec_;
    Owned<VkDeviceMemory> memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
};

/// A colour target that a scene can be drawn into as `srgb`, and that is overlaid and copied as UNORM.
[[nodiscard]] Image make_canvas(const Gpu& gpu, Extent size, VkFormat srgb);

/// Records a copy of a colour target's top left `size` into `pixels`, which grows as needed. The returned bytes are
/// valid once the commands have run. The image is left as a copy source.
std::span<const std::uint8_t> read_back(const Gpu& gpu, VkCommandBuffer commands, VkImage image, Extent size,
                                        Buffer& pixels);

} // namespace marionette::gpu
