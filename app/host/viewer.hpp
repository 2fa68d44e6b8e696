#pragma once

#include "app/sandbox/desktop/steering.hpp"
#include "engine/platform/stopwatch.hpp"
#include "engine/simulator/protocol/frame_channel.hpp"
#include "engine/window/window_link.hpp"

namespace marionette::host {

/// The window of another program on the simulator: its pictures out, and the mouse and keys in.
class Viewer {
public:
    /// All three must outlive it.
    Viewer(window::WindowLink& window, const protocol::FrameChannel& frames, protocol::ControlSender& control);

    /// Call it on the window's thread, once for each turn of its event loop.
    void step();

    [[nodiscard]] bool quit_requested() const { return quit_requested_; }

private:
    void read_events();
    void draw(Extent size);

    window::WindowLink& window_;
    const protocol::FrameChannel& frames_;
    protocol::ControlSender& control_;
    sandbox::FaultSwitches faults_;
    sandbox::Steering steering_{faults_};
    protocol::ShownFrame frame_;
    MirrorMode mode_ = MirrorMode::left_eye;
    MirrorLayout layout_;
    std::vector<WindowEvent> events_;
    std::vector<std::uint8_t> pixels_;
    platform::Stopwatch since_step_;
    bool quit_requested_ = false;
};

} // namespace marionette::host
