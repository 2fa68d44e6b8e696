#include "engine/simulator/graphics/vulkan_readback.hpp"

#include <utility>

namespace marionette::simulator {

VulkanReadback::~VulkanReadback() {
    vulkan_.calls.vkDestroyCommandPool(vulkan_.device, pool_, nullptr);
    free_buffer();
}

void VulkanReadback::record_copy(const VulkanImagePart& part) const {
    const VolkDeviceTable& calls = vulkan_.calls;
    const auto change_layout = [&](VkImage image, const VkImageSubresourceLayers& layers, VkImageLayout from,
                                   VkImageLayout to) {
        const VkImageMemoryBarrier barrier{
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
            .oldLayout = from,
            .newLayout = to,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = image,
            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, layers.baseArrayLayer, layers.layerCount}};
        calls.vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                                   0, nullptr, 0, nullptr, 1, &barrier);
    };
    constexpr VkImageLayout attached = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    constexpr VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    constexpr VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    constexpr VkImageSubresourceLayers only_layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageSubresourceLayers layers{VK_IMAGE_ASPECT_COLOR_BIT, 0, part.first_layer, part.layer_count};
    const VkOffset3D corner{part.area.offset.x, part.area.offset.y, 0};
    const VkExtent3D size{static_cast<std::uint32_t>(part.area.extent.width),
                          static_cast<std::uint32_t>(part.area.extent.height), 1};
    const bool resolves = part.resolved != VK_NULL_HANDLE;

    change_layout(part.image, layers, attached, source);
    if (resolves) {
        const VkImageResolve whole{layers, {}, only_layer, {}, part.size};
        change_layout(part.resolved, only_layer, VK_IMAGE_LAYOUT_UNDEFINED, target);
        calls.vkCmdResolveImage(commands_, part.image, source, part.resolved, target, 1, &whole);
        change_layout(part.resolved, only_layer, target, source);
    }
    const VkBufferImageCopy copy{
        .imageSubresource = resolves ? only_layer : layers, .imageOffset = corner, .imageExtent = size};
    calls.vkCmdCopyImageToBuffer(commands_, resolves ? part.resolved : part.image, source, buffer_, 1, &copy);
    change_layout(part.image, layers, source, attached);
}

std::span<const std::uint8_t> VulkanReadback::read(const VulkanImagePart& part, std::size_t texel_bytes) {
    const VolkDeviceTable& calls = vulkan_.calls;
    const std::size_t size =
        texel_bytes * part.layer_count * static_cast<std::size_t>(part.area.extent.width * part.area.extent.height);
    reserve(size);
    if (pool_ == VK_NULL_HANDLE) {
        commands_ = vulkan_.make_commands(pool_);
    }
    check_vulkan(calls.vkResetCommandPool(vulkan_.device, pool_, 0));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check_vulkan(calls.vkBeginCommandBuffer(commands_, &begin));
    record_copy(part);
    const VkMemoryBarrier for_the_cpu{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    calls.vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                               &for_the_cpu, 0, nullptr, 0, nullptr);
    check_vulkan(calls.vkEndCommandBuffer(commands_));
    vulkan_.submit(commands_, VK_NULL_HANDLE);
    check_vulkan(calls.vkQueueWaitIdle(vulkan_.queue));
    return bytes_.first(size);
}

void VulkanReadback::reserve(std::size_t size) {
    if (size <= bytes_.size()) {
        return;
    }
    free_buffer();
    const VolkDeviceTable& calls = vulkan_.calls;
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    check_vulkan(calls.vkCreateBuffer(vulkan_.device, &info, nullptr, &buffer_));
    VkMemoryRequirements needs;
    calls.vkGetBufferMemoryRequirements(vulkan_.device, buffer_, &needs);
    memory_ = vulkan_.allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                               VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    check_vulkan(calls.vkBindBufferMemory(vulkan_.device, buffer_, memory_, 0));
    void* mapped = nullptr;
    check_vulkan(calls.vkMapMemory(vulkan_.device, memory_, 0, VK_WHOLE_SIZE, 0, &mapped));
    bytes_ = {static_cast<const std::uint8_t*>(mapped), size};
}

void VulkanReadback::free_buffer() {
    bytes_ = {};
    vulkan_.calls.vkDestroyBuffer(vulkan_.device, std::exchange(buffer_, VK_NULL_HANDLE), nullptr);
    vulkan_.calls.vkFreeMemory(vulkan_.device, std::exchange(memory_, VK_NULL_HANDLE), nullptr);
}

} // namespace marionette::simulator
