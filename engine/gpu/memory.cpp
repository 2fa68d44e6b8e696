#include "engine/gpu/memory.hpp"

#include "engine/draw/picture.hpp"
#include "engine/gpu/commands.hpp"

#include <marionette/result.hpp>

#include <algorithm>

namespace marionette::gpu {
namespace {

constexpr std::size_t smallest_buffer = 256; // Vulkan has no empty buffers.

Owned<VkDeviceMemory> allocate(const Gpu& gpu, const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                               VkMemoryPropertyFlags preferred) {
    VkResult result = VK_SUCCESS;
    // The preferred kind may run out: what the CPU can map of a graphics card's memory is often only 256 MiB.
    for (const VkMemoryPropertyFlags wish : {preferred, VkMemoryPropertyFlags{}}) {
        const std::optional<std::uint32_t> type = find_memory_type(gpu.physical(), needs, required, wish);
        if (!type) {
            throw Failure(gpu.name() + " has no suitable kind of memory");
        }
        const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, *type};
        VkDeviceMemory memory = VK_NULL_HANDLE;
        if (result = vkAllocateMemory(gpu, &info, nullptr, &memory); result == VK_SUCCESS) {
            return {gpu, memory, vkFreeMemory};
        }
    }
    check(result, "allocate GPU memory");
    return {};
}

} // namespace

Buffer::Buffer(const Gpu& gpu, std::size_t size, VkBufferUsageFlags usage, Placement placement)
    : size_(std::max(size, smallest_buffer)) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size_, .usage = usage};
    buffer_ = make_owned(gpu, vkCreateBuffer, vkDestroyBuffer, info, "make a buffer");
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(gpu, buffer_, &needs);
    constexpr VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    // Shaders read a frame's data once for each view, and should not fetch it across the bus each time.
    const bool is_staging = placement == Placement::upload && usage == VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
    memory_ = allocate(gpu, needs, placement == Placement::gpu ? 0 : mappable,
                       placement == Placement::readback ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                       : is_staging                     ? 0
                                                        : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindBufferMemory(gpu, buffer_, memory_, 0), "bind a buffer");
    if (placement != Placement::gpu) {
        check(vkMapMemory(gpu, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_), "map a buffer");
    }
}

void reserve(Buffer& buffer, const Gpu& gpu, std::size_t size, VkBufferUsageFlags usage, Placement placement) {
    if (buffer.size() == 0 || buffer.size() < size) {
        // Spare capacity must not exceed the largest buffer that a shader can bind.
        const std::size_t grown = std::min<std::size_t>(buffer.size() * 3 / 2, gpu.limits().maxStorageBufferRange);
        buffer = Buffer(gpu, std::max(size, grown), usage, placement);
    }
}

Buffer upload(const Gpu& gpu, std::span<const std::byte> bytes, VkBufferUsageFlags usage) {
    const Buffer staging(gpu, bytes.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Placement::upload);
    std::copy(bytes.begin(), bytes.end(), staging.mapped<std::byte>().begin());
    Buffer buffer(gpu, bytes.size(), usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, Placement::gpu);
    run_once(gpu, [&](VkCommandBuffer commands) {
        const VkBufferCopy whole{.size = staging.size()};
        vkCmdCopyBuffer(commands, staging, buffer, 1, &whole);
    });
    return buffer;
}

Owned<VkImageView> make_view(const Gpu& gpu, VkImage image, const ImageSpec& spec, std::uint32_t first_layer) {
    const bool depth = (spec.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    const VkImageAspectFlags aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const bool is_cube = (spec.flags & VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT) != 0;
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = is_cube           ? VK_IMAGE_VIEW_TYPE_CUBE
                                                 : spec.layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY
                                                                   : VK_IMAGE_VIEW_TYPE_2D,
                                     .format = spec.format,
                                     .subresourceRange = {aspect, 0, spec.levels, first_layer, spec.layers}};
    return make_owned(gpu, vkCreateImageView, vkDestroyImageView, info, "make an image view");
}

Image::Image(const Gpu& gpu, const ImageSpec& spec) : spec_(spec) {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .flags = spec.flags,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = spec.format,
                                 .extent = to_vulkan_3d(spec.size),
                                 .mipLevels = spec.levels,
                                 .arrayLayers = spec.layers,
                                 .samples = spec.samples,
                                 .usage = spec.usage};
    image_ = make_owned(gpu, vkCreateImage, vkDestroyImage, info, "make an image");
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(gpu, image_, &needs);
    memory_ = allocate(gpu, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(gpu, image_, memory_, 0), "bind an image");
    constexpr VkImageUsageFlags copying = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if ((spec.usage & ~copying) != 0) {
        view_ = make_view(gpu, image_, spec);
    }
}

Image make_canvas(const Gpu& gpu, Extent size, VkFormat srgb) {
    return {gpu,
            {.size = size,
             .format = as_unorm(srgb),
             .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                      VK_IMAGE_USAGE_TRANSFER_DST_BIT,
             .flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT}};
}

std::span<const std::uint8_t> read_back(const Gpu& gpu, VkCommandBuffer commands, VkImage image, Extent size,
                                        Buffer& pixels) {
    reserve(pixels, gpu, byte_count(size), VK_BUFFER_USAGE_TRANSFER_DST_BIT, Placement::readback);
    const VkBufferImageCopy copy{.imageSubresource = colour_layer(0), .imageExtent = to_vulkan_3d(size)};
    barrier(commands, image, use::colour_target, use::copy_source);
    vkCmdCopyImageToBuffer(commands, image, use::copy_source.layout, pixels, 1, &copy);
    barrier(commands, use::copy_target, use::read_by_cpu);
    return pixels.mapped<std::uint8_t>().first(byte_count(size));
}

} // namespace marionette::gpu
