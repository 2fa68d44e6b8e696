#include "engine/simulator/graphics/vulkan_images.hpp"

#include <array>

namespace marionette::simulator {
namespace {

struct Format {
    VkFormat format;
    VkImageAspectFlags aspects;
    TexelFormat texels = {}; ///< For colour.
};

constexpr VkImageAspectFlags colour = VK_IMAGE_ASPECT_COLOR_BIT;
constexpr VkImageAspectFlags depth = VK_IMAGE_ASPECT_DEPTH_BIT;
constexpr VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;
constexpr std::array<Format, 14> known_formats{
    {{VK_FORMAT_B8G8R8A8_SRGB, colour, TexelFormat::srgb_bgra8},
     {VK_FORMAT_R8G8B8A8_SRGB, colour, TexelFormat::srgb_rgba8},
     {VK_FORMAT_B8G8R8A8_UNORM, colour, TexelFormat::bgra8},
     {VK_FORMAT_R8G8B8A8_UNORM, colour, TexelFormat::rgba8},
     {VK_FORMAT_R16G16B16A16_SFLOAT, colour, TexelFormat::rgba16_float},
     {VK_FORMAT_B10G11R11_UFLOAT_PACK32, colour, TexelFormat::rg11_b10_float},
     {VK_FORMAT_R32G32B32A32_SFLOAT, colour, TexelFormat::rgba32_float},
     {VK_FORMAT_A2B10G10R10_UNORM_PACK32, colour, TexelFormat::rgb10_a2},
     {VK_FORMAT_R16G16B16A16_UNORM, colour, TexelFormat::rgba16},
     {VK_FORMAT_D32_SFLOAT, depth},
     {VK_FORMAT_D24_UNORM_S8_UINT, depth | stencil},
     {VK_FORMAT_D32_SFLOAT_S8_UINT, depth | stencil},
     {VK_FORMAT_D16_UNORM, depth},
     {VK_FORMAT_X8_D24_UNORM_PACK32, depth}}};

struct Usage {
    XrSwapchainUsageFlags asked;
    VkImageUsageFlags given;
    VkFormatFeatureFlags needed;
};

constexpr std::array<Usage, 7> usages{
    {{XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
      VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT},
     {XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
      VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT},
     {XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT, VK_IMAGE_USAGE_STORAGE_BIT, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
     {XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT, VK_IMAGE_USAGE_TRANSFER_SRC_BIT, 0},
     {XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT, VK_IMAGE_USAGE_TRANSFER_DST_BIT, 0},
     {XR_SWAPCHAIN_USAGE_INPUT_ATTACHMENT_BIT_KHR, VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT, 0},
     {XR_SWAPCHAIN_USAGE_SAMPLED_BIT, VK_IMAGE_USAGE_SAMPLED_BIT, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT}}};

bool supports(const VulkanDevice& vulkan, VkFormat format, VkFormatFeatureFlags features) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(vulkan.gpu, format, &properties);
    return (properties.optimalTilingFeatures & features) == features;
}

const Usage& attachment_usage(const Format& format) {
    return usages[format.aspects == colour ? 0 : 1];
}

VkImageCreateInfo checked_image_info(const VulkanDevice& vulkan, const XrSwapchainCreateInfo& info,
                                     const Format& format) {
    VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = format.format,
                            .extent = {info.width, info.height, 1},
                            .mipLevels = info.mipCount,
                            .samples = static_cast<VkSampleCountFlagBits>(info.sampleCount),
                            .tiling = VK_IMAGE_TILING_OPTIMAL,
                            .usage = attachment_usage(format).given}; // The attachment layout always needs this.
    for (const Usage& usage : usages) {
        if ((info.usageFlags & usage.asked) != 0) {
            if (!supports(vulkan, format.format, usage.needed)) {
                refuse_images(info);
            }
            image.usage |= usage.given;
        }
    }
    if ((info.usageFlags & XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT) != 0) {
        image.flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
    }
    if (info.faceCount > 1) {
        image.flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    }
    VkImageFormatProperties limits{};
    const VkResult result = vkGetPhysicalDeviceImageFormatProperties(vulkan.gpu, image.format, image.imageType,
                                                                     image.tiling, image.usage, image.flags, &limits);
    if (result != VK_SUCCESS || info.width > limits.maxExtent.width || info.height > limits.maxExtent.height ||
        info.mipCount > limits.maxMipLevels || info.arraySize > limits.maxArrayLayers / info.faceCount ||
        (limits.sampleCounts & info.sampleCount) == 0) {
        refuse_images(info);
    }
    image.arrayLayers = info.arraySize * info.faceCount;
    return image;
}

class VulkanImages final : public Images {
public:
    VulkanImages(const VulkanDevice& vulkan, VulkanReadback& readback, const Format& format)
        : vulkan_(vulkan), readback_(readback), format_(format) {}
    ~VulkanImages() override;

    /// Apart from the constructor, so that the destructor cleans up if this throws part way.
    void make(const XrSwapchainCreateInfo& info, std::size_t count, bool readable);

    void enumerate(std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageBaseHeader* output) const override {
        write_images(images_, &XrSwapchainImageVulkanKHR::image, XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR, capacity, count,
                     output);
    }
    [[nodiscard]] bool hold_depth() const override { return format_.aspects != colour; }

    /// The first call queues every image's transition to its attachment layout. It need not wait, because the program's
    /// work follows on the same queue.
    void note_acquire() override;

    /// Fences the program's work on that image. The destructor can then wait for it without touching the queue, which
    /// another thread may be using by then.
    void note_release(std::size_t image) override { submit(VK_NULL_HANDLE, fences_[image]); }

    [[nodiscard]] Texels read(std::size_t image, std::uint32_t array_index, const XrRect2Di& area) override;

private:
    void make_image(const VkImageCreateInfo& info, VkImage& image);
    void add_fence();
    void submit(VkCommandBuffer commands, VkFence fence) const;
    void record_first_layouts(VkImageAspectFlags aspects);

    const VulkanDevice& vulkan_;
    VulkanReadback& readback_;
    Format format_;
    VkExtent3D size_{};
    std::uint32_t faces_ = 1;
    std::vector<VkImage> images_;
    VkImage resolved_ = VK_NULL_HANDLE; ///< For reading multisampled images.
    std::vector<VkDeviceMemory> memories_;
    std::vector<VkFence> fences_; ///< For the last release of each image, and then for the first layouts.
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer first_layouts_ = VK_NULL_HANDLE;
    bool submitted_ = false;
};

void VulkanImages::make(const XrSwapchainCreateInfo& info, std::size_t count, bool readable) {
    VkImageCreateInfo image = checked_image_info(vulkan_, info, format_);
    size_ = image.extent;
    faces_ = info.faceCount;
    const bool will_be_read = readable && !hold_depth();
    if (will_be_read) {
        image.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    }
    while (images_.size() < count) {
        make_image(image, images_.emplace_back());
        add_fence();
    }
    add_fence();
    record_first_layouts(format_.aspects);
    if (will_be_read && info.sampleCount > 1) {
        image.samples = VK_SAMPLE_COUNT_1_BIT;
        image.arrayLayers = 1;
        image.usage =
            VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
        make_image(image, resolved_);
    }
}

VulkanImages::~VulkanImages() {
    const VolkDeviceTable& calls = vulkan_.calls;
    for (VkFence fence : fences_) {
        // The program should have waited for its own drawing, but hello_xr does not, and a take ends at once.
        // This fails only on a lost device, whose work has ended too.
        calls.vkWaitForFences(vulkan_.device, 1, &fence, VK_TRUE, UINT64_MAX);
        calls.vkDestroyFence(vulkan_.device, fence, nullptr);
    }
    calls.vkDestroyCommandPool(vulkan_.device, pool_, nullptr);
    calls.vkDestroyImage(vulkan_.device, resolved_, nullptr);
    for (VkImage image : images_) {
        calls.vkDestroyImage(vulkan_.device, image, nullptr);
    }
    for (VkDeviceMemory memory : memories_) {
        calls.vkFreeMemory(vulkan_.device, memory, nullptr);
    }
}

void VulkanImages::note_acquire() {
    if (!submitted_) {
        submit(first_layouts_, fences_.back());
        submitted_ = true;
    }
}

Texels VulkanImages::read(std::size_t image, std::uint32_t array_index, const XrRect2Di& area) {
    const VulkanImagePart part{images_.at(image), array_index * faces_, faces_, area, size_, resolved_};
    return {{area.extent.width, area.extent.height}, format_.texels, readback_.read(part, texel_size(format_.texels))};
}

void VulkanImages::submit(VkCommandBuffer commands, VkFence fence) const {
    check_vulkan(vulkan_.calls.vkWaitForFences(vulkan_.device, 1, &fence, VK_TRUE, UINT64_MAX));
    check_vulkan(vulkan_.calls.vkResetFences(vulkan_.device, 1, &fence));
    vulkan_.submit(commands, fence);
}

void VulkanImages::add_fence() {
    const VkFenceCreateInfo info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    VkFence fence = VK_NULL_HANDLE;
    check_vulkan(vulkan_.calls.vkCreateFence(vulkan_.device, &info, nullptr, &fence));
    fences_.push_back(fence);
}

void VulkanImages::make_image(const VkImageCreateInfo& info, VkImage& image) {
    const VolkDeviceTable& calls = vulkan_.calls;
    check_vulkan(calls.vkCreateImage(vulkan_.device, &info, nullptr, &image));
    VkMemoryRequirements needs;
    calls.vkGetImageMemoryRequirements(vulkan_.device, image, &needs);
    memories_.push_back(vulkan_.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT));
    check_vulkan(calls.vkBindImageMemory(vulkan_.device, image, memories_.back(), 0));
}

void VulkanImages::record_first_layouts(VkImageAspectFlags aspects) {
    const VolkDeviceTable& calls = vulkan_.calls;
    first_layouts_ = vulkan_.make_commands(pool_);
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check_vulkan(calls.vkBeginCommandBuffer(first_layouts_, &begin));
    for (VkImage image : images_) {
        const VkImageMemoryBarrier barrier{
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
            .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
            .newLayout = aspects == colour ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                           : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = image,
            .subresourceRange = {aspects, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
        calls.vkCmdPipelineBarrier(first_layouts_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    }
    check_vulkan(calls.vkEndCommandBuffer(first_layouts_));
}

} // namespace

std::vector<std::int64_t> VulkanGraphics::formats() const {
    std::vector<std::int64_t> offered;
    for (const Format& format : known_formats) {
        if (supports(device_, format.format, attachment_usage(format).needed)) {
            offered.push_back(format.format);
        }
    }
    return offered;
}

std::unique_ptr<Images> VulkanGraphics::make_images(const XrSwapchainCreateInfo& info, std::size_t count,
                                                    bool readable) {
    const Format& format = *std::ranges::find(known_formats, static_cast<VkFormat>(info.format), &Format::format);
    auto images = std::make_unique<VulkanImages>(device_, readback_, format);
    images->make(info, count, readable);
    return images;
}

} // namespace marionette::simulator
