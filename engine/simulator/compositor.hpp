#pragma once

#include "engine/simulator/readback.hpp"

namespace marionette::simulator {

/// Makes the pictures that the headset shows, for a screenshot or the parent's window.
class Compositor {
public:
    Compositor(const World& world, const VulkanDevice& vulkan) : world_(world), readback_(vulkan) {}

    /// A frame with no layers leaves the last picture as it is.
    void show(std::vector<Layer> layers, XrTime display_time);

    /// If one is wanted, and there is a picture that has not been saved. A failure is logged.
    void save_screenshot() noexcept;

private:
    const World& world_;
    Readback readback_;
    protocol::ShownFrame frame_;
    bool unsaved_ = false;
};

} // namespace marionette::simulator
