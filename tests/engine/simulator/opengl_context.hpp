#pragma once

#include "tests/engine/simulator/client.hpp"

#include <memory>

namespace marionette {

/// A context of version 3.2 or later that shows no window: through EGL with no display, or through WGL.
class OpenGlContext {
public:
    /// `options` with what an instance needs for this system's binding.
    [[nodiscard]] static ClientOptions adapt(ClientOptions options, bool es);

    /// Only EGL's may be OpenGL ES.
    explicit OpenGlContext(bool es);
    ~OpenGlContext();
    OpenGlContext(const OpenGlContext&) = delete;
    OpenGlContext& operator=(const OpenGlContext&) = delete;

    void make_current(bool is_current) const;
    [[nodiscard]] bool is_current() const;

    /// Reads the graphics requirements, and makes the client's session on this context.
    void create_session(Client& client) const;

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

} // namespace marionette
