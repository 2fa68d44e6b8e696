#pragma once

#include "engine/simulator/graphics/opengl_context.hpp"

namespace marionette::simulator {

/// `Current` is all that a window system makes current on a thread, with a `display` and a `context` among it. It has
/// `now()` and `make_current()`.
template <typename Current>
class OpenGlContextOf final : public OpenGlContext {
public:
    explicit OpenGlContextOf(const Current& ours) : ours_(ours) {}

    [[nodiscard]] bool use(const std::function<void()>& work) const override {
        Current before = Current::now();
        if (before.context == ours_.context) {
            work();
            return true;
        }
        before.display = before.context != nullptr ? before.display : ours_.display; // Even a release needs one.
        const auto restore = [](const Current* current) { static_cast<void>(current->make_current()); };
        const std::unique_ptr<Current, decltype(restore)> restorer(&before);
        if (!ours_.make_current()) { // WGL releases the earlier context even then.
            return false;
        }
        work();
        return true;
    }

    [[nodiscard]] bool is_current() const override { return Current::now().context == ours_.context; }

private:
    Current ours_;
};

} // namespace marionette::simulator
