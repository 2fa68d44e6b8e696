#pragma once

#include "engine/gpu/memory.hpp"

#include <array>

namespace marionette::gpu {

struct PassSpec {
    VkFormat colour = VK_FORMAT_UNDEFINED; ///< Undefined for a pass whose output is its depth.
    VkFormat depth = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    std::uint32_t views = 1; ///< More than one draws that many layers at once, by multiview.
    VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_CLEAR;
    bool keeps_depth = false; ///< Each colour output has a depth output beside it.
};

/// Draws into output images that others own. It owns any depth and multisampled attachments. An output must be in the
/// colour or depth target layout before the pass, and stays in it.
class RenderPass {
public:
    RenderPass(const Gpu& gpu, const PassSpec& spec);

    /// Replaces the outputs, which the GPU must have finished with. An image with more layers than the pass has views
    /// counts as several outputs, in layer order. If the pass keeps depth, each image is paired with each of `depths`,
    /// and the pairs count as the images: first those of `images[0]`.
    void attach(std::span<const VkImage> images, Extent size, std::uint32_t layers,
                std::span<const VkImage> depths = {});
    void attach(const Image& output);

    /// Confines drawing to the top left of the outputs, until the next `attach`.
    void set_draw_size(Extent size) { size_ = size; }

    /// Begins the pass, with the viewport covering the output. Only `area` is drawn, if one is given. Colour clears to
    /// transparent black.
    void begin(VkCommandBuffer commands, std::size_t output = 0, const std::optional<Rect>& area = {}) const;

    operator VkRenderPass() const { return pass_; }
    [[nodiscard]] Extent size() const { return size_; }
    [[nodiscard]] const PassSpec& spec() const { return spec_; }
    [[nodiscard]] bool has_colour() const { return spec_.colour != VK_FORMAT_UNDEFINED; }

private:
    const Gpu& gpu_;
    PassSpec spec_;
    Owned<VkRenderPass> pass_;
    Extent size_;
    std::vector<Image> scratch_;       ///< The attachments after the outputs: depth, then multisampled colour.
    std::vector<VkClearValue> clears_; ///< For every attachment.
    std::vector<Owned<VkImageView>> views_;
    std::vector<Owned<VkFramebuffer>> framebuffers_;
};

} // namespace marionette::gpu
