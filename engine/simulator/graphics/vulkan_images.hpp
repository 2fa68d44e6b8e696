#pragma once

#include "engine/simulator/graphics/graphics.hpp"
#include "engine/simulator/graphics/vulkan_readback.hpp"

namespace marionette::simulator {

class VulkanGraphics final : public Graphics {
public:
    explicit VulkanGraphics(const XrGraphicsBindingVulkanKHR& binding) : device_(binding) {}

    [[nodiscard]] std::vector<std::int64_t> formats() const override;

    /// It does not use the queue, as xrCreateSwapchain must not. Unless they are `readable`, a program gets no usage
    /// that it forgot to ask for.
    [[nodiscard]] std::unique_ptr<Images> make_images(const XrSwapchainCreateInfo& info, std::size_t count,
                                                      bool readable) override;

private:
    VulkanDevice device_;
    VulkanReadback readback_{device_};
};

} // namespace marionette::simulator
