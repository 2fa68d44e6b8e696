#include "engine/gpu/render_pass.hpp"

#include "engine/gpu/commands.hpp"

namespace marionette::gpu {
namespace {

Owned<VkRenderPass> make_pass(const Gpu& gpu, const PassSpec& spec) {
    std::vector<VkAttachmentDescription> attachments;
    const auto add = [&](VkFormat format, VkSampleCountFlagBits samples, VkAttachmentLoadOp load, const Use& as) {
        const bool is_output = attachments.empty();
        attachments.push_back({.format = format,
                               .samples = samples,
                               .loadOp = load,
                               .storeOp = is_output ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
                               .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                               .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                               .initialLayout = is_output ? as.layout : VK_IMAGE_LAYOUT_UNDEFINED,
                               .finalLayout = as.layout});
        return VkAttachmentReference{count_of(attachments) - 1, as.layout};
    };

    const bool multisampled = spec.samples != VK_SAMPLE_COUNT_1_BIT;
    VkSubpassDescription subpass{.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS};
    VkAttachmentReference output{};
    VkAttachmentReference depth{};
    VkAttachmentReference samples{};
    if (spec.colour != VK_FORMAT_UNDEFINED) {
        output = add(spec.colour, VK_SAMPLE_COUNT_1_BIT, multisampled ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : spec.load,
                     use::colour_target);
        subpass.colorAttachmentCount = 1;
        subpass.pColorAttachments = &output;
    }
    if (spec.depth != VK_FORMAT_UNDEFINED) {
        depth = add(spec.depth, spec.samples, VK_ATTACHMENT_LOAD_OP_CLEAR, use::depth_target);
        subpass.pDepthStencilAttachment = &depth;
    }
    if (multisampled) {
        samples = add(spec.colour, spec.samples, spec.load, use::colour_target);
        subpass.pColorAttachments = &samples;
        subpass.pResolveAttachments = &output;
    }

    constexpr VkPipelineStageFlags stages = use::colour_target.stages | use::depth_target.stages;
    constexpr VkAccessFlags access = use::colour_target.access | use::depth_target.access;
    const VkSubpassDependency after_last_use{VK_SUBPASS_EXTERNAL, 0, stages, stages, access, access};
    const std::uint32_t view_mask = (1U << spec.views) - 1;
    const VkRenderPassMultiviewCreateInfo multiview{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
                                                    .subpassCount = 1,
                                                    .pViewMasks = &view_mask,
                                                    .correlationMaskCount = 1,
                                                    .pCorrelationMasks = &view_mask};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .pNext = spec.views > 1 ? &multiview : nullptr,
                                      .attachmentCount = count_of(attachments),
                                      .pAttachments = attachments.data(),
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass,
                                      .dependencyCount = 1,
                                      .pDependencies = &after_last_use};
    return make_owned(gpu, vkCreateRenderPass, vkDestroyRenderPass, info, "make a render pass");
}

} // namespace

RenderPass::RenderPass(const Gpu& gpu, const PassSpec& spec) : gpu_(gpu), spec_(spec), pass_(make_pass(gpu, spec)) {}

void RenderPass::attach(std::span<const VkImage> images, Extent size, std::uint32_t layers) {
    framebuffers_.clear();
    views_.clear();
    scratch_.clear();
    size_ = size;

    const ImageSpec colour{size, spec_.colour, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, spec_.views};
    const ImageSpec depth{size, spec_.depth, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, spec_.views};
    const auto add_scratch = [&](ImageSpec spec) {
        spec.usage |= VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
        spec.samples = spec_.samples;
        scratch_.emplace_back(gpu_, spec);
    };
    if (has_colour() && spec_.depth != VK_FORMAT_UNDEFINED) {
        add_scratch(depth);
    }
    if (spec_.samples != VK_SAMPLE_COUNT_1_BIT) {
        add_scratch(colour);
    }

    for (std::uint32_t layer = 0; layer < images.size() * layers; layer += spec_.views) {
        views_.push_back(make_view(gpu_, images[layer / layers], has_colour() ? colour : depth, layer % layers));
        std::vector<VkImageView> attachments{views_.back()};
        for (const Image& image : scratch_) {
            attachments.push_back(image.view());
        }
        const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = pass_,
                                           .attachmentCount = count_of(attachments),
                                           .pAttachments = attachments.data(),
                                           .width = to_vulkan(size).width,
                                           .height = to_vulkan(size).height,
                                           .layers = 1};
        framebuffers_.push_back(
            make_owned(gpu_, vkCreateFramebuffer, vkDestroyFramebuffer, info, "make a framebuffer"));
    }
}

void RenderPass::attach(const Image& output) {
    attach(std::array<VkImage, 1>{output}, output.spec().size, output.spec().layers);
}

void RenderPass::begin(VkCommandBuffer commands, std::size_t output, const std::optional<Rect>& area) const {
    const VkClearValue colour{};
    const VkClearValue far{.depthStencil = {1, 0}};
    const std::array clears{has_colour() ? colour : far, spec_.depth != VK_FORMAT_UNDEFINED ? far : colour, colour};
    const VkRect2D drawn = area ? to_vulkan(*area) : VkRect2D{{0, 0}, to_vulkan(size_)};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pass_,
                                     .framebuffer = framebuffers_[output],
                                     .renderArea = drawn,
                                     .clearValueCount = count_of(scratch_) + 1,
                                     .pClearValues = clears.data()};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    const VkViewport viewport{0, 0, static_cast<float>(size_.width), static_cast<float>(size_.height), 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &drawn);
}

} // namespace marionette::gpu
