#include "engine/gpu/commands.hpp"

namespace marionette::gpu {

Commands::Commands(const Gpu& gpu) : gpu_(gpu) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = gpu.queue_family()};
    pool_ = make_owned(gpu, vkCreateCommandPool, vkDestroyCommandPool, pool, "make a command pool");
    fence_ = make_owned(gpu, vkCreateFence, vkDestroyFence, VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                        "make a fence");
    const VkCommandBufferAllocateInfo buffer{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(gpu, &buffer, &buffer_), "make a command buffer");
}

Commands::~Commands() {
    if (in_flight_) {
        vkWaitForFences(gpu_, 1, fence_.address(), VK_TRUE, UINT64_MAX);
    }
}

VkCommandBuffer Commands::begin() {
    wait();
    check(vkResetCommandPool(gpu_, pool_, 0), "reset a command pool");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(buffer_, &info), "record commands");
    return buffer_;
}

void Commands::submit(VkSemaphore after, VkSemaphore signal) {
    check(vkEndCommandBuffer(buffer_), "record commands");
    const VkPipelineStageFlags waiting_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = after != VK_NULL_HANDLE ? 1U : 0U,
                            .pWaitSemaphores = &after,
                            .pWaitDstStageMask = &waiting_stages,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &buffer_,
                            .signalSemaphoreCount = signal != VK_NULL_HANDLE ? 1U : 0U,
                            .pSignalSemaphores = &signal};
    check(vkQueueSubmit(gpu_.queue(), 1, &info, fence_), "submit to the GPU");
    in_flight_ = true;
}

void Commands::wait() {
    if (std::exchange(in_flight_, false)) {
        check(vkWaitForFences(gpu_, 1, fence_.address(), VK_TRUE, UINT64_MAX), "wait for the GPU");
        check(vkResetFences(gpu_, 1, fence_.address()), "reset a fence");
    }
}

bool Commands::is_done() const {
    return !in_flight_ || vkGetFenceStatus(gpu_, fence_) != VK_NOT_READY;
}

void run_once(const Gpu& gpu, const std::function<void(VkCommandBuffer)>& record) {
    Commands commands(gpu);
    VkCommandBuffer buffer = commands.begin();
    record(buffer);
    barrier(buffer, {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT},
            {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
             VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT});
    commands.submit();
    commands.wait();
}

void barrier(VkCommandBuffer commands, const Use& before, const Use& after) {
    const VkMemoryBarrier memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = before.access, .dstAccessMask = after.access};
    vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

void barrier(VkCommandBuffer commands, VkImage image, const Use& before, const Use& after,
             std::optional<std::uint32_t> level) {
    const bool depth = before.layout == use::depth_target.layout || after.layout == use::depth_target.layout;
    const VkImageAspectFlags aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = before.access,
                                      .dstAccessMask = after.access,
                                      .oldLayout = before.layout,
                                      .newLayout = after.layout,
                                      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .image = image,
                                      .subresourceRange = {aspect, level.value_or(0),
                                                           level ? 1 : VK_REMAINING_MIP_LEVELS, 0,
                                                           VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

void clear_to_black(VkCommandBuffer commands, VkImage image) {
    const VkClearColorValue black{{0, 0, 0, 1}};
    const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    vkCmdClearColorImage(commands, image, use::copy_target.layout, &black, 1, &whole);
    barrier(commands, use::copy_target, use::copy_target);
}

} // namespace marionette::gpu
