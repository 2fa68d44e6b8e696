#pragma once

#include "engine/simulator/graphics/graphics.hpp"
#include "engine/simulator/session.hpp"

namespace marionette::simulator {

struct Swapchain : SessionChild {
    Swapchain(Session& owner, const XrSwapchainCreateInfo& create_info);

    XrSwapchainCreateInfo info;
    std::uint32_t image_count;
    std::unique_ptr<Images> images;
    std::uint32_t next_image = 0;
    std::deque<std::uint32_t> acquired; ///< Oldest first.
    bool oldest_waited = false;
    std::optional<std::uint32_t> released; ///< The latest, which is the one that a layer shows.
};

} // namespace marionette::simulator
