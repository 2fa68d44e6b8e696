#pragma once

#include "engine/simulator/session.hpp"
#include "engine/simulator/vulkan_images.hpp"

namespace marionette::simulator {

struct Swapchain : SessionChild {
    Swapchain(Session& owner, const XrSwapchainCreateInfo& create_info);

    XrSwapchainCreateInfo info;
    VulkanImages images;
    std::uint32_t next_image = 0;
    std::deque<std::uint32_t> acquired; ///< Oldest first.
    bool oldest_waited = false;
    std::optional<std::uint32_t> released; ///< The latest, which is the one that a layer shows.
};

} // namespace marionette::simulator
