#pragma once

#include "engine/simulator/layers.hpp"

namespace marionette::simulator {

/// Composes the headset's pictures, for a screenshot, or for the parent process's window or video.
class Compositor {
public:
    /// Without `each_frame`, only `save` composes anything.
    Compositor(const World& world, bool each_frame) : world_(world), each_frame_(each_frame) {}

    /// A frame with no layers leaves the last picture as it is.
    void show(std::span<const Layer> layers, XrTime display_time);

    /// Saves the last picture, if a screenshot was requested and it is not saved yet. A failure is logged.
    void save_screenshot() noexcept;

    /// Saves the picture of just these layers, which is black if there are none. Throws a Failure.
    void save(std::span<const Layer> layers, XrTime display_time, const std::string& path) const;

private:
    void compose(std::span<const Layer> layers, XrTime display_time, protocol::ShownFrame& frame) const;

    const World& world_;
    bool each_frame_;
    protocol::ShownFrame frame_;
    bool unsaved_ = false;
};

} // namespace marionette::simulator
