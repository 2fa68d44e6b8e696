#pragma once

#include "app/sandbox/desktop/steering.hpp"
#include "engine/core/frame_channel.hpp"
#include "engine/core/stopwatch.hpp"
#include "engine/window/window_link.hpp"

namespace marionette {

/// The window of another program on the simulator: its pictures out, and the mouse and keys in.
class Viewer {
public:
    /// All three must outlive it.
    Viewer(WindowLink& window, const FrameChannel& frames, ControlSender& control);

    /// On the window's own thread, between its turns.
    void step();

    [[nodiscard]] bool quit_requested() const { return quit_requested_; }

private:
    void read_events();
    void draw(Extent size);

    WindowLink& window_;
    const FrameChannel& frames_;
    ControlSender& control_;
    FaultSwitches faults_;
    Steering steering_{faults_};
    ShownFrame frame_;
    MirrorMode mode_ = MirrorMode::left_eye;
    MirrorLayout layout_;
    std::vector<WindowEvent> events_;
    std::vector<std::uint8_t> pixels_;
    Stopwatch since_step_;
    bool quit_requested_ = false;
};

} // namespace marionette
