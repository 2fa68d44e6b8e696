#pragma once

#include "engine/input/window_event.hpp"

#include <bitset>

namespace marionette::sandbox {

/// Which keys and buttons are down. One that went down and up between two frames counts for the next.
class HeldKeys {
public:
    void note(const WindowEvent& event) {
        if (event.type == WindowEvent::Type::press) {
            down_.set(index(event.key));
            tapped_.set(index(event.key));
        } else if (event.type == WindowEvent::Type::release) {
            down_.reset(index(event.key));
        }
    }
    void end_frame() { tapped_.reset(); }

    [[nodiscard]] bool any_down() const { return down_.any(); }
    [[nodiscard]] bool down(Key key) const { return down_[index(key)]; }
    [[nodiscard]] bool down_this_frame(Key key) const { return down(key) || tapped_[index(key)]; }
    /// -1, 0 or 1.
    [[nodiscard]] double axis(Key negative, Key positive) const {
        return (down(positive) ? 1 : 0) - (down(negative) ? 1 : 0);
    }

private:
    static std::size_t index(Key key) { return static_cast<std::size_t>(key); }

    std::bitset<static_cast<std::size_t>(Key::count)> down_;
    std::bitset<static_cast<std::size_t>(Key::count)> tapped_;
};

} // namespace marionette::sandbox
