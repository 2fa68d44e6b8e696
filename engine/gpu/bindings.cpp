#include "engine/gpu/bindings.hpp"

namespace marionette::gpu {
namespace {

VkSamplerCreateInfo linear_sampler(VkSamplerAddressMode edge) {
    return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = VK_FILTER_LINEAR,
            .minFilter = VK_FILTER_LINEAR,
            .addressModeU = edge,
            .addressModeV = edge,
            .addressModeW = edge};
}

} // namespace

Bindings::Bindings(const Gpu& gpu, std::initializer_list<VkDescriptorType> types, VkShaderStageFlags stages,
                   std::uint32_t push_bytes)
    : device_(gpu), types_(types), stages_(stages) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const VkDescriptorType type : types) {
        bindings.push_back({count_of(bindings), type, 1, stages});
        sizes.push_back({type, 1});
    }
    const VkDescriptorSetLayoutCreateInfo set_layout{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                     .bindingCount = count_of(bindings),
                                                     .pBindings = bindings.data()};
    set_layout_ = make_owned(gpu, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, set_layout,
                             "make a descriptor layout");

    const VkPushConstantRange constants{stages, 0, push_bytes};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = 1,
                                            .pSetLayouts = set_layout_.address(),
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &constants};
    layout_ = make_owned(gpu, vkCreatePipelineLayout, vkDestroyPipelineLayout, layout, "make a pipeline layout");

    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = count_of(sizes),
                                          .pPoolSizes = sizes.data()};
    pool_ = make_owned(gpu, vkCreateDescriptorPool, vkDestroyDescriptorPool, pool, "make a descriptor pool");
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = pool_,
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = set_layout_.address()};
    check(vkAllocateDescriptorSets(gpu, &set, &set_), "make a descriptor set");
}

void Bindings::set(std::uint32_t binding, VkBuffer buffer) const {
    const VkDescriptorBufferInfo info{buffer, 0, VK_WHOLE_SIZE};
    write(binding, nullptr, &info);
}

void Bindings::set(std::uint32_t binding, VkImageView view, VkSampler sampler) const {
    const VkDescriptorImageInfo info{sampler, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    write(binding, &info, nullptr);
}

void Bindings::write(std::uint32_t binding, const VkDescriptorImageInfo* image,
                     const VkDescriptorBufferInfo* buffer) const {
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .dstBinding = binding,
                                     .descriptorCount = 1,
                                     .descriptorType = types_[binding],
                                     .pImageInfo = image,
                                     .pBufferInfo = buffer};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
}

void Bindings::bind(VkCommandBuffer commands) const {
    const auto point =
        stages_ == VK_SHADER_STAGE_COMPUTE_BIT ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindDescriptorSets(commands, point, layout_, 0, 1, &set_, 0, nullptr);
}

Owned<VkSampler> make_sampler(const Gpu& gpu, VkSamplerAddressMode edge) {
    VkSamplerCreateInfo info = linear_sampler(edge);
    info.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    info.maxLod = VK_LOD_CLAMP_NONE;
    info.anisotropyEnable = gpu.has_anisotropy() ? VK_TRUE : VK_FALSE;
    info.maxAnisotropy = 8; // Vulkan guarantees 16.
    return make_owned(gpu, vkCreateSampler, vkDestroySampler, info, "make a sampler");
}

Owned<VkSampler> make_shadow_sampler(const Gpu& gpu) {
    VkSamplerCreateInfo info = linear_sampler(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER);
    info.compareEnable = VK_TRUE;
    info.compareOp = VK_COMPARE_OP_LESS_OR_EQUAL;
    info.borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
    return make_owned(gpu, vkCreateSampler, vkDestroySampler, info, "make a sampler");
}

} // namespace marionette::gpu
