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
    int close_requests = 0; ///< A running count. The window stays open until its owner ends.
    int exposures = 0;      ///< A running count of requests to repaint.
};

enum class Cursor : std::uint8_t { arrow, text, hand, cross, sideways };

/// What the frame loop asks of the window.
struct WindowSettings {
    std::string title; ///< Empty for the one that the window opened with.
    Cursor cursor = Cursor::arrow;
    /// The right button captures the mouse, and letter keys are identified by position instead of by layout.
    bool game_controls = true;
};

/// The channel between the window's thread and the frame loop. Nothing slow happens under its lock, so a stalled window
/// cannot delay the headset.
class WindowLink {
public:
    // For the frame loop.
    [[nodiscard]] WindowState state() const;
    /// Replaces `events` with those since the last call.
    void take_events(std::vector<WindowEvent>& events);
    /// False while the window has the last picture. Accepted pixels must stay valid until the next are accepted.
    bool offer(const Picture& picture);
    /// Takes back the picture on offer, so that its pixels may be freed.
    void withdraw();
    void set_settings(const WindowSettings& settings);

    // For the window's thread.
    [[nodiscard]] WindowSettings settings() const;
    void set_state(const WindowState& state);
    void add_event(const WindowEvent& event);
    /// The picture on offer, if one comes in time. Call `release` as soon as it is copied.
    [[nodiscard]] std::optional<Picture> borrow(std::chrono::milliseconds timeout);
    void release();

    /// How many pictures the window has taken.
    [[nodiscard]] std::size_t pictures_taken() const;

private:
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    WindowState state_;
    WindowSettings settings_;
    std::vector<WindowEvent> events_;
    std::optional<Picture> picture_;
    bool borrowed_ = false;
    std::size_t pictures_taken_ = 0;
};

} // namespace marionette::window
