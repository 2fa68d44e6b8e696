#pragma once

#include "engine/core/picture.hpp"
#include "engine/core/window_event.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

namespace marionette {

struct WindowState {
    Extent size; ///< In pixels; empty while the window is minimised.
    double content_scale = 1;
    bool close_requested = false;
};

/// All that passes between the window's thread and the frame loop. Nothing slow happens under its lock, so a window
/// that stalls cannot hold the headset up.
class WindowLink {
public:
    // For the frame loop.
    [[nodiscard]] WindowState state() const;
    /// Replaces `events` with those since the last call.
    void take_events(std::vector<WindowEvent>& events);
    /// False while the window has the last picture. If true, the pixels must stay as they are until it is true again.
    bool offer(const Picture& picture);
    /// Takes back the picture on offer, so that its pixels may be freed.
    void withdraw();

    // For the window's thread.
    void set_state(const WindowState& state);
    void add_event(const WindowEvent& event);
    /// The picture on offer, if one comes in time. Call `release` as soon as it is copied.
    [[nodiscard]] std::optional<Picture> borrow(std::chrono::milliseconds patience);
    void release();

    /// How many pictures the window has taken.
    [[nodiscard]] std::size_t pictures_taken() const;

private:
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    WindowState state_;
    std::vector<WindowEvent> events_;
    std::optional<Picture> picture_;
    bool borrowed_ = false;
    std::size_t pictures_taken_ = 0;
};

} // namespace marionette
