#include "engine/simulator/vulkan_images.hpp"

#include <array>

namespace marionette::simulator {
namespace {

struct Format {
    VkFormat format;
    VkImageAspectFlags aspects;
};

constexpr VkImageAspectFlags colour = VK_IMAGE_ASPECT_COLOR_BIT;
constexpr VkImageAspectFlags depth = VK_IMAGE_ASPECT_DEPTH_BIT;
constexpr VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;
constexpr std::array<Format, 8> formats{{{VK_FORMAT_B8G8R8A8_SRGB, colour},
                                         {VK_FORMAT_R8G8B8A8_SRGB, colour},
                                         {VK_FORMAT_B8G8R8A8_UNORM, colour},
                                         {VK_FORMAT_R8G8B8A8_UNORM, colour},
                                         {VK_FORMAT_D32_SFLOAT, depth},
                                         {VK_FORMAT_D24_UNORM_S8_UINT, depth | stencil},
                                         {VK_FORMAT_D32_SFLOAT_S8_UINT, depth | stencil},
                                         {VK_FORMAT_D16_UNORM, depth}}};

struct Usage {
    XrSwapchainUsageFlags asked;
    VkImageUsageFlags given;
    VkFormatFeatureFlags needed;
};

constexpr std::array<Usage, 6> usages{
    {{XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
      VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT},
     {XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
      VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT},
     {XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT, VK_IMAGE_USAGE_STORAGE_BIT, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
     {XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT, VK_IMAGE_USAGE_TRANSFER_SRC_BIT, 0},
     {XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT, VK_IMAGE_USAGE_TRANSFER_DST_BIT, 0},
     {XR_SWAPCHAIN_USAGE_SAMPLED_BIT, VK_IMAGE_USAGE_SAMPLED_BIT, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT}}};

bool supports(const VulkanDevice& vulkan, VkFormat format, VkFormatFeatureFlags features) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(vulkan.gpu, format, &properties);
    return (properties.optimalTilingFeatures & features) == features;
}

const Usage& attachment_usage(const Format& format) {
    return usages[format.aspects == colour ? 0 : 1];
}

bool is_offered(const VulkanDevice& vulkan, const Format& format) {
    return supports(vulkan, format.format, attachment_usage(format).needed);
}

const Format& checked_format(const VulkanDevice& vulkan, std::int64_t wanted) {
    for (const Format& format : formats) {
        if (format.format == wanted && is_offered(vulkan, format)) {
            return format;
        }
    }
    throw CallError{XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED};
}

VkImageCreateInfo checked_image_info(const VulkanDevice& vulkan, const XrSwapchainCreateInfo& info,
                                     const Format& format) {
    VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = format.format,
                            .extent = {info.width, info.height, 1},
                            .mipLevels = info.mipCount,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .tiling = VK_IMAGE_TILING_OPTIMAL,
                            .usage = attachment_usage(format).given}; // The attachment layout always needs this.
    for (const Usage& usage : usages) {
        if ((info.usageFlags & usage.asked) != 0) {
            require(supports(vulkan, format.format, usage.needed), XR_ERROR_FEATURE_UNSUPPORTED);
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
    require(result == VK_SUCCESS && info.width <= limits.maxExtent.width && info.height <= limits.maxExtent.height &&
                info.mipCount <= limits.maxMipLevels && info.arraySize <= limits.maxArrayLayers / info.faceCount,
            XR_ERROR_FEATURE_UNSUPPORTED);
    image.arrayLayers = info.arraySize * info.faceCount;
    return image;
}

} // namespace

std::vector<std::int64_t> swapchain_formats(const VulkanDevice& vulkan) {
    std::vector<std::int64_t> offered;
    for (const Format& format : formats) {
        if (is_offered(vulkan, format)) {
            offered.push_back(format.format);
        }
    }
    return offered;
}

// A delegating constructor, so that the destructor cleans up if this throws part way.
VulkanImages::VulkanImages(const VulkanDevice& vulkan, const XrSwapchainCreateInfo& info, std::size_t count,
                           bool readable)
    : VulkanImages(vulkan) {
    const Format& format = checked_format(vulkan, info.format);
    hold_depth_ = format.aspects != colour;
    VkImageCreateInfo image = checked_image_info(vulkan, info, format);
    if (readable && !hold_depth_) {
        image.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    }
    while (images_.size() < count) {
        add_image(image);
        add_fence();
    }
    add_fence();
    record_first_layouts(format.aspects);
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
    for (VkImage image : images_) {
        calls.vkDestroyImage(vulkan_.device, image, nullptr);
    }
    for (VkDeviceMemory memory : memories_) {
        calls.vkFreeMemory(vulkan_.device, memory, nullptr);
    }
}

void VulkanImages::prepare() {
    if (!submitted_) {
        submit(first_layouts_, fences_.back());
        submitted_ = true;
    }
}

void VulkanImages::note_release(std::size_t image) {
    submit(VK_NULL_HANDLE, fences_[image]);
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

void VulkanImages::add_image(const VkImageCreateInfo& info) {
    const VolkDeviceTable& calls = vulkan_.calls;
    check_vulkan(calls.vkCreateImage(vulkan_.device, &info, nullptr, &images_.emplace_back()));
    VkMemoryRequirements needs;
    calls.vkGetImageMemoryRequirements(vulkan_.device, images_.back(), &needs);
    memories_.push_back(vulkan_.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT));
    check_vulkan(calls.vkBindImageMemory(vulkan_.device, images_.back(), memories_.back(), 0));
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

} // namespace marionette::simulator
