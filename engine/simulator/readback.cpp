#include "engine/simulator/compositor.hpp"

namespace marionette::simulator {
namespace {

Extent size_of(const Layer& layer) {
    return {layer.part.imageRect.extent.width, layer.part.imageRect.extent.height};
}

/// Leaves the image in the layout that the program released it in.
void record_copy(const VolkDeviceTable& calls, VkCommandBuffer commands, const Layer& layer, VkBuffer buffer,
                 std::size_t offset) {
    const XrRect2Di& area = layer.part.imageRect;
    VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                 .srcAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                 .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                 .oldLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                 .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                 .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                 .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                 .image = layer.swapchain->images.all().at(layer.swapchain->released.value_or(0)),
                                 .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, layer.part.imageArrayIndex, 1}};
    const auto change_layout = [&] {
        calls.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                                   0, nullptr, 0, nullptr, 1, &barrier);
        std::swap(barrier.oldLayout, barrier.newLayout);
    };
    const VkBufferImageCopy copy{.bufferOffset = offset,
                                 .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, layer.part.imageArrayIndex, 1},
                                 .imageOffset = {area.offset.x, area.offset.y, 0},
                                 .imageExtent = {static_cast<std::uint32_t>(area.extent.width),
                                                 static_cast<std::uint32_t>(area.extent.height), 1}};
    change_layout();
    calls.vkCmdCopyImageToBuffer(commands, barrier.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1, &copy);
    change_layout();
}

} // namespace

Readback::~Readback() {
    vulkan_.calls.vkDestroyCommandPool(vulkan_.device, pool_, nullptr);
    free_buffer();
}

std::vector<Picture> Readback::read(std::span<const Layer> layers) {
    const VolkDeviceTable& calls = vulkan_.calls;
    std::size_t total = 0;
    for (const Layer& layer : layers) {
        total += byte_count(size_of(layer));
    }
    reserve(total);
    if (pool_ == VK_NULL_HANDLE) {
        commands_ = vulkan_.make_commands(pool_);
    }
    check_vulkan(calls.vkResetCommandPool(vulkan_.device, pool_, 0));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check_vulkan(calls.vkBeginCommandBuffer(commands_, &begin));

    std::vector<Picture> pictures;
    std::size_t offset = 0;
    for (const Layer& layer : layers) {
        record_copy(calls, commands_, layer, buffer_, offset);
        const std::int64_t format = layer.swapchain->info.format;
        pictures.push_back({size_of(layer), bytes_.subspan(offset, byte_count(size_of(layer))),
                            format == VK_FORMAT_B8G8R8A8_SRGB || format == VK_FORMAT_B8G8R8A8_UNORM});
        offset += byte_count(size_of(layer));
    }
    const VkMemoryBarrier for_the_cpu{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    calls.vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                               &for_the_cpu, 0, nullptr, 0, nullptr);
    check_vulkan(calls.vkEndCommandBuffer(commands_));
    vulkan_.submit(commands_, VK_NULL_HANDLE);
    check_vulkan(calls.vkQueueWaitIdle(vulkan_.queue));
    return pictures;
}

void Readback::reserve(std::size_t size) {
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

void Readback::free_buffer() {
    bytes_ = {};
    vulkan_.calls.vkDestroyBuffer(vulkan_.device, std::exchange(buffer_, VK_NULL_HANDLE), nullptr);
    vulkan_.calls.vkFreeMemory(vulkan_.device, std::exchange(memory_, VK_NULL_HANDLE), nullptr);
}

} // namespace marionette::simulator
