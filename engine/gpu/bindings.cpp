#include "engine/gpu/bindings.hpp"

namespace marionette::gpu {
namespace {

VkFilter to_vulkan(Filter filter) {
    return filter == Filter::linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

VkSamplerAddressMode to_vulkan(Wrap wrap) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    return modes[static_cast<std::size_t>(wrap)];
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

void Bindings::set(std::uint32_t binding, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size) const {
    const VkDescriptorBufferInfo info{buffer, offset, size};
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

Owned<VkSampler> make_sampler(const Gpu& gpu, const Sampler& sampler) {
    constexpr float first_level_only = 0.25F; // Not 0, or Vulkan would never use the filter for minifying.
    const bool is_smooth =
        sampler.magnify == Filter::linear && sampler.minify == Filter::linear && sampler.mipmaps == Filter::linear;
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = to_vulkan(sampler.magnify),
                                   .minFilter = to_vulkan(sampler.minify),
                                   .mipmapMode = sampler.mipmaps == Filter::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                                   : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                   .addressModeU = to_vulkan(sampler.wrap_u),
                                   .addressModeV = to_vulkan(sampler.wrap_v),
                                   .anisotropyEnable = gpu.has_anisotropy() && is_smooth ? VK_TRUE : VK_FALSE,
                                   .maxAnisotropy = 8, // Vulkan guarantees 16.
                                   .maxLod = sampler.mipmaps ? VK_LOD_CLAMP_NONE : first_level_only};
    return make_owned(gpu, vkCreateSampler, vkDestroySampler, info, "make a sampler");
}

Owned<VkSampler> make_shadow_sampler(const Gpu& gpu) {
    constexpr VkSamplerAddressMode edge = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = VK_FILTER_LINEAR,
                                   .minFilter = VK_FILTER_LINEAR,
                                   .addressModeU = edge,
                                   .addressModeV = edge,
                                   .addressModeW = edge,
                                   .compareEnable = VK_TRUE,
                                   .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
                                   .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE};
    return make_owned(gpu, vkCreateSampler, vkDestroySampler, info, "make a sampler");
}

} // namespace marionette::gpu
