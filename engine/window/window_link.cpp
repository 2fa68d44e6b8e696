#include "engine/window/window_link.hpp"

namespace marionette::window {

WindowState WindowLink::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

void WindowLink::take_events(std::vector<WindowEvent>& events) {
    events.clear();
    const std::scoped_lock lock(mutex_);
    events.swap(events_);
}

bool WindowLink::offer(const Picture& picture) {
    const std::scoped_lock lock(mutex_);
    if (picture_) {
        return false;
    }
    picture_ = picture;
    changed_.notify_all();
    return true;
}

void WindowLink::withdraw() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !borrowed_; });
    picture_.reset();
}

void WindowLink::set_settings(const WindowSettings& settings) {
    const std::scoped_lock lock(mutex_);
    settings_ = settings;
}

WindowSettings WindowLink::settings() const {
    const std::scoped_lock lock(mutex_);
    return settings_;
}

void WindowLink::set_state(const WindowState& state) {
    const std::scoped_lock lock(mutex_);
    state_ = state;
}

void WindowLink::add_event(const WindowEvent& event) {
    const std::scoped_lock lock(mutex_);
    events_.push_back(event);
}

std::optional<Picture> WindowLink::borrow(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    borrowed_ = changed_.wait_for(lock, timeout, [&] { return picture_.has_value(); });
    return picture_;
}

void WindowLink::release() {
    const std::scoped_lock lock(mutex_);
    borrowed_ = false;
    picture_.reset();
    ++pictures_taken_;
    changed_.notify_all();
}

std::size_t WindowLink::pictures_taken() const {
    const std::scoped_lock lock(mutex_);
    return pictures_taken_;
}

} // namespace marionette::window
