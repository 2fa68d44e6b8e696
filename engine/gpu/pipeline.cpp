#include "engine/gpu/pipeline.hpp"

#include <algorithm>

namespace marionette::gpu {
namespace {

Owned<VkShaderModule> make_module(const Gpu& gpu, Spirv code) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
    return make_owned(gpu, vkCreateShaderModule, vkDestroyShaderModule, info, "load a shader");
}

struct Specialisation {
    explicit Specialisation(std::span<const std::uint32_t> constants) {
        for (std::uint32_t id = 0; id < constants.size(); ++id) {
            entries.at(id) = {id, id * 4, 4};
        }
        info = {count_of(constants), entries.data(), constants.size_bytes(), constants.data()};
    }

    std::array<VkSpecializationMapEntry, 4> entries{};
    VkSpecializationInfo info{};
};

VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind, VkShaderModule module,
                                      const Specialisation& constants) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = kind,
            .module = module,
            .pName = "main",
            .pSpecializationInfo = &constants.info};
}

VkPipelineRasterizationStateCreateInfo rasterisation(Sides sides, bool clockwise, bool shadow) {
    constexpr std::array<VkCullModeFlags, 3> culled{VK_CULL_MODE_BACK_BIT, VK_CULL_MODE_FRONT_BIT, VK_CULL_MODE_NONE};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .cullMode = culled[static_cast<std::size_t>(sides)],
            .frontFace = clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
            .depthBiasEnable = shadow ? VK_TRUE : VK_FALSE,
            .depthBiasConstantFactor = 2,
            .depthBiasSlopeFactor = 2,
            .lineWidth = 1};
}

VkPipelineColorBlendAttachmentState blending(bool enabled) {
    return {.blendEnable = enabled ? VK_TRUE : VK_FALSE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                              VK_COLOR_COMPONENT_A_BIT};
}

} // namespace

Owned<VkPipeline> make_pipeline(const Gpu& gpu, const RenderPass& pass, const Bindings& bindings,
                                const PipelineSpec& spec) {
    const bool depth_only = spec.fragment_shader.empty();
    const Specialisation constants(spec.constants);
    const auto vertex_module = make_module(gpu, spec.vertex_shader);
    const auto fragment_module = depth_only ? Owned<VkShaderModule>() : make_module(gpu, spec.fragment_shader);
    const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex_module, constants),
                            stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_module, constants)};

    const std::array<VkVertexInputBindingDescription, 3> buffers{
        {{0, spec.vertex_stride, VK_VERTEX_INPUT_RATE_VERTEX},
         {1, spec.instance_stride, VK_VERTEX_INPUT_RATE_INSTANCE},
         {2, spec.detail_stride, VK_VERTEX_INPUT_RATE_VERTEX}}};
    const auto buffer_count = static_cast<std::uint32_t>(
        std::ranges::find(buffers, 0U, &VkVertexInputBindingDescription::stride) - buffers.begin());
    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = buffer_count,
                                                     .pVertexBindingDescriptions = buffers.data(),
                                                     .vertexAttributeDescriptionCount = count_of(spec.attributes),
                                                     .pVertexAttributeDescriptions = spec.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const auto raster = rasterisation(pass.spec().depth != VK_FORMAT_UNDEFINED ? spec.sides : Sides::both,
                                      spec.clockwise, !pass.has_colour());
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = pass.spec().samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = spec.writes_depth ? VK_TRUE : VK_FALSE,
        .depthCompareOp = spec.always_passes ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_LESS};
    const auto attachment = depth_only ? VkPipelineColorBlendAttachmentState{} : blending(spec.blend);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = pass.has_colour() ? 1U : 0U,
                                                    .pAttachments = &attachment};
    const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = count_of(changing),
                                                   .pDynamicStates = changing.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = depth_only ? 1U : 2U,
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = bindings.layout(),
                                            .renderPass = pass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(gpu, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "make a pipeline");
    return {gpu, pipeline, vkDestroyPipeline};
}

Owned<VkPipeline> make_compute_pipeline(const Gpu& gpu, const Bindings& bindings, Spirv shader,
                                        std::span<const std::uint32_t> constants) {
    const auto module = make_module(gpu, shader);
    const Specialisation specialisation(constants);
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stage(VK_SHADER_STAGE_COMPUTE_BIT, module, specialisation),
                                           .layout = bindings.layout()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(gpu, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "make a pipeline");
    return {gpu, pipeline, vkDestroyPipeline};
}

} // namespace marionette::gpu
