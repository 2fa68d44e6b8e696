#pragma once

#include "engine/gpu/device.hpp"

#include <marionette/material.hpp>

#include <initializer_list>

namespace marionette::gpu {

/// A pipeline layout with its one descriptor set and block of push constants.
class Bindings {
public:
    /// `types` are those of bindings 0, 1 and so on.
    Bindings(const Gpu& gpu, std::initializer_list<VkDescriptorType> types, VkShaderStageFlags stages,
             std::uint32_t push_bytes);

    /// The set must not be in use by the GPU or by a command buffer being recorded.
    void set(std::uint32_t binding, VkBuffer buffer, VkDeviceSize offset = 0, VkDeviceSize size = VK_WHOLE_SIZE) const;
    void set(std::uint32_t binding, VkImageView view, VkSampler sampler) const;

    void bind(VkCommandBuffer commands) const;

    template <typename T>
    void push(VkCommandBuffer commands, const T& constants) const {
        vkCmdPushConstants(commands, layout_, stages_, 0, sizeof constants, &constants);
    }

    [[nodiscard]] VkPipelineLayout layout() const { return layout_; }

private:
    void write(std::uint32_t binding, const VkDescriptorImageInfo* image, const VkDescriptorBufferInfo* buffer) const;

    VkDevice device_;
    std::vector<VkDescriptorType> types_;
    VkShaderStageFlags stages_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
};

/// By default linear, mipmapped and clamped. On a graphics card, one that is linear throughout is anisotropic.
[[nodiscard]] Owned<VkSampler> make_sampler(const Gpu& gpu, const Sampler& sampler = {Wrap::clamp, Wrap::clamp});

/// A depth-comparison sampler. Everything outside the map is lit.
[[nodiscard]] Owned<VkSampler> make_shadow_sampler(const Gpu& gpu);

} // namespace marionette::gpu
