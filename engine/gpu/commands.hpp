#pragma once

#include "engine/gpu/device.hpp"

#include <functional>

namespace marionette::gpu {

/// A reusable command buffer with its fence.
class Commands {
public:
    explicit Commands(const Gpu& gpu);
    ~Commands();

    /// Waits for the last submission, and starts recording.
    VkCommandBuffer begin();
    void submit(VkSemaphore after = VK_NULL_HANDLE, VkSemaphore signal = VK_NULL_HANDLE);
    void wait();

    /// Whether `wait` would return at once.
    [[nodiscard]] bool is_done() const;

private:
    const Gpu& gpu_;
    Owned<VkCommandPool> pool_;
    Owned<VkFence> fence_;
    VkCommandBuffer buffer_ = VK_NULL_HANDLE;
    bool in_flight_ = false;
};

/// Records, submits and waits. Its writes are visible to all later work.
void run_once(const Gpu& gpu, const std::function<void(VkCommandBuffer)>& record);

/// How an image or buffer is being used, on one side of a barrier.
struct Use {
    VkPipelineStageFlags stages;
    VkAccessFlags access;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

namespace use {
/// The old contents of the image are not needed.
inline constexpr Use discarded{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0};
inline constexpr Use colour_target{VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                   VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                   VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
inline constexpr Use depth_target{
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
inline constexpr Use sampled{VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                             VK_ACCESS_SHADER_READ_BIT, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
inline constexpr Use copy_source{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT,
                                 VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
inline constexpr Use copy_target{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
inline constexpr Use presented{VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
inline constexpr Use computed{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT};
inline constexpr Use vertices{VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT};
inline constexpr Use read_by_cpu{VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};
} // namespace use

/// A global memory barrier.
void barrier(VkCommandBuffer commands, const Use& before, const Use& after);

/// For all layers of an image, at one mip level or at all.
void barrier(VkCommandBuffer commands, VkImage image, const Use& before, const Use& after,
             std::optional<std::uint32_t> level = std::nullopt);

[[nodiscard]] inline VkImageSubresourceLayers colour_layer(std::size_t layer, std::uint32_t level = 0) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, level, static_cast<std::uint32_t>(layer), 1};
}

inline void bind_vertices(VkCommandBuffer commands, VkBuffer vertices, std::uint32_t binding = 0,
                          VkDeviceSize offset = 0) {
    vkCmdBindVertexBuffers(commands, binding, 1, &vertices, &offset);
}

inline void set_scissor(VkCommandBuffer commands, const Rect& area) {
    const VkRect2D scissor = to_vulkan(area);
    vkCmdSetScissor(commands, 0, 1, &scissor);
}

/// Fills an image that is a copy target with black.
void clear_to_black(VkCommandBuffer commands, VkImage image);

} // namespace marionette::gpu
