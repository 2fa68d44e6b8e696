#pragma once

#include "engine/simulator/readback.hpp"

namespace marionette::simulator {

/// Composes the headset's pictures, for a screenshot or the parent process's window.
class Compositor {
public:
    Compositor(const World& world, const VulkanDevice& vulkan) : world_(world), readback_(vulkan) {}

    /// A frame with no layers leaves the last picture as it is.
    void show(std::vector<Layer> layers, XrTime display_time);

    /// Saves the last picture, if a screenshot was requested and it is not saved yet. A failure is logged.
    void save_screenshot() noexcept;

private:
    const World& world_;
    Readback readback_;
    protocol::ShownFrame frame_;
    bool unsaved_ = false;
};

} // namespace marionette::simulator
