#include "engine/gpu/render_pass.hpp"

#include "engine/gpu/commands.hpp"

namespace marionette::gpu {
namespace {

bool is_multisampled(const PassSpec& spec) {
    return spec.samples != VK_SAMPLE_COUNT_1_BIT;
}

bool has_scratch_depth(const PassSpec& spec) {
    return spec.colour != VK_FORMAT_UNDEFINED && spec.depth != VK_FORMAT_UNDEFINED &&
           (!spec.keeps_depth || is_multisampled(spec));
}

/// Its attachments are the outputs, colour and then depth, followed by the scratch ones, depth and then colour.
Owned<VkRenderPass> make_pass(const Gpu& gpu, const PassSpec& spec) {
    std::vector<VkAttachmentDescription2> attachments;
    const auto add = [&](VkFormat format, VkAttachmentLoadOp load, const Use& as, bool is_output) {
        const bool is_resolved = is_output && is_multisampled(spec);
        attachments.push_back({.sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2,
                               .format = format,
                               .samples = is_output ? VK_SAMPLE_COUNT_1_BIT : spec.samples,
                               .loadOp = is_resolved ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : load,
                               .storeOp = is_output ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
                               .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                               .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                               .initialLayout = is_output ? as.layout : VK_IMAGE_LAYOUT_UNDEFINED,
                               .finalLayout = as.layout});
        return VkAttachmentReference2{VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, nullptr, count_of(attachments) - 1,
                                      as.layout};
    };

    const std::uint32_t view_mask = spec.views > 1 ? (1U << spec.views) - 1 : 0;
    VkSubpassDescription2 subpass{.sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2,
                                  .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                  .viewMask = view_mask};
    VkAttachmentReference2 colour_output{};
    VkAttachmentReference2 depth_output{};
    VkAttachmentReference2 depth{};
    VkAttachmentReference2 samples{};
    if (spec.colour != VK_FORMAT_UNDEFINED) {
        colour_output = add(spec.colour, spec.load, use::colour_target, true);
        subpass.colorAttachmentCount = 1;
        subpass.pColorAttachments = &colour_output;
    }
    if (spec.keeps_depth || spec.colour == VK_FORMAT_UNDEFINED) {
        depth_output = add(spec.depth, VK_ATTACHMENT_LOAD_OP_CLEAR, use::depth_target, true);
        subpass.pDepthStencilAttachment = &depth_output;
    }
    if (has_scratch_depth(spec)) {
        depth = add(spec.depth, VK_ATTACHMENT_LOAD_OP_CLEAR, use::depth_target, false);
        subpass.pDepthStencilAttachment = &depth;
    }
    const VkSubpassDescriptionDepthStencilResolve depth_resolve{
        VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE, nullptr, VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
        VK_RESOLVE_MODE_SAMPLE_ZERO_BIT, &depth_output};
    if (is_multisampled(spec)) {
        samples = add(spec.colour, spec.load, use::colour_target, false);
        subpass.pColorAttachments = &samples;
        subpass.pResolveAttachments = &colour_output;
        subpass.pNext = spec.keeps_depth ? &depth_resolve : nullptr;
    }

    constexpr VkPipelineStageFlags stages = use::colour_target.stages | use::depth_target.stages;
    constexpr VkAccessFlags access = use::colour_target.access | use::depth_target.access;
    const VkSubpassDependency2 after_last_use{
        VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2, nullptr, VK_SUBPASS_EXTERNAL, 0, stages, stages, access, access};
    const VkRenderPassCreateInfo2 info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2,
                                       .attachmentCount = count_of(attachments),
                                       .pAttachments = attachments.data(),
                                       .subpassCount = 1,
                                       .pSubpasses = &subpass,
                                       .dependencyCount = 1,
                                       .pDependencies = &after_last_use,
                                       .correlatedViewMaskCount = view_mask != 0 ? 1U : 0U,
                                       .pCorrelatedViewMasks = &view_mask};
    return make_owned(gpu, vkCreateRenderPass2KHR, vkDestroyRenderPass, info, "make a render pass");
}

} // namespace

RenderPass::RenderPass(const Gpu& gpu, const PassSpec& spec) : gpu_(gpu), spec_(spec), pass_(make_pass(gpu, spec)) {
    clears_.resize(has_colour() ? 1 : 0);
    clears_.resize(clears_.size() + (spec.keeps_depth || !has_colour() ? 1 : 0) + (has_scratch_depth(spec) ? 1 : 0),
                   {.depthStencil = {1, 0}});
    clears_.resize(clears_.size() + (is_multisampled(spec) ? 1 : 0));
}

void RenderPass::attach(std::span<const VkImage> images, Extent size, std::uint32_t layers,
                        std::span<const VkImage> depths) {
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
    if (has_scratch_depth(spec_)) {
        add_scratch(depth);
    }
    if (is_multisampled(spec_)) {
        add_scratch(colour);
    }

    const std::size_t pairs = std::max<std::size_t>(depths.size(), 1);
    for (std::uint32_t layer = 0; layer < images.size() * pairs * layers; layer += spec_.views) {
        const std::size_t pair = layer / layers;
        std::vector<VkImageView> attachments{
            views_.emplace_back(make_view(gpu_, images[pair / pairs], has_colour() ? colour : depth, layer % layers))};
        if (spec_.keeps_depth) {
            attachments.push_back(views_.emplace_back(make_view(gpu_, depths[pair % pairs], depth, layer % layers)));
        }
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
    const VkRect2D drawn = area ? to_vulkan(*area) : VkRect2D{{0, 0}, to_vulkan(size_)};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pass_,
                                     .framebuffer = framebuffers_[output],
                                     .renderArea = drawn,
                                     .clearValueCount = count_of(clears_),
                                     .pClearValues = clears_.data()};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    const VkViewport viewport{0, 0, static_cast<float>(size_.width), static_cast<float>(size_.height), 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &drawn);
}

} // namespace marionette::gpu
