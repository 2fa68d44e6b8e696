#pragma once

#include "engine/draw/picture.hpp"
#include "engine/input/window_event.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

namespace marionette::window {

struct WindowState {
    Extent size; ///< In pixels; empty while the window is minimised.
    double content_scale = 1;
    int close_requests = 0; ///< So far. The window stays open until its owner ends.
    int exposures = 0;      ///< How often it has been uncovered, and so needed its picture again.
};

enum class Cursor : std::uint8_t { arrow, text, hand, cross, sideways };

/// What the owner asks of the window.
struct WindowWishes {
    std::string title; ///< Empty keeps the first.
    Cursor cursor = Cursor::arrow;
    /// As in a game, the right button captures the mouse, and letters go by their place, not by what is printed there.
    bool steers = true;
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
    void set_wishes(const WindowWishes& wishes);

    // For the window's thread.
    [[nodiscard]] WindowWishes wishes() const;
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
    WindowWishes wishes_;
    std::vector<WindowEvent> events_;
    std::optional<Picture> picture_;
    bool borrowed_ = false;
    std::size_t pictures_taken_ = 0;
};

} // namespace marionette::window
