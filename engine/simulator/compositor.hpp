#pragma once

#include "engine/simulator/layers.hpp"

#include <map>

namespace marionette::simulator {

/// Composes the headset's pictures, for a screenshot, or for the parent process's window or video.
class Compositor {
public:
    /// Without `each_frame`, only `keep` and `save` compose anything.
    Compositor(const World& world, bool each_frame) : world_(world), each_frame_(each_frame) {}

    /// A frame with no layers leaves the last picture as it is.
    void show(std::span<const Layer> layers, XrTime display_time);

    /// Saves the last picture, if a screenshot was requested and it is not saved yet. A failure is logged.
    void save_screenshot() noexcept;

    /// Composes a frame of a pipelined loop for a driver, who asks for pictures on a thread that may not read images.
    void keep(const EndedFrame& frame, XrTime display_time);
    /// The latest of those before that time, or null.
    [[nodiscard]] const EndedFrame* kept_before(XrTime display_time) const;
    void forget_kept() { kept_.clear(); }

    /// Saves the picture of just this frame, which is black if it has no layers. Throws a Failure or a CallError.
    void save(const EndedFrame& frame, XrTime display_time, const std::filesystem::path& path) const;

private:
    void compose(std::span<const Layer> layers, XrTime display_time, protocol::ShownFrame& frame) const;

    const World& world_;
    bool each_frame_;
    protocol::ShownFrame frame_;
    bool unsaved_ = false;
    std::map<XrTime, EndedFrame> kept_; ///< The latest two.
};

} // namespace marionette::simulator
