#pragma once

#include <functional>
#include <memory>

namespace marionette::simulator {

struct Instance;

/// The program's OpenGL context, on whichever window system.
class OpenGlContext {
public:
    OpenGlContext() = default;
    virtual ~OpenGlContext() = default;
    OpenGlContext(const OpenGlContext&) = delete;
    OpenGlContext& operator=(const OpenGlContext&) = delete;

    /// Does the work with the context current on this thread, and then puts back what was current before. False, with
    /// nothing done, if it cannot be made current.
    [[nodiscard]] virtual bool use(const std::function<void()>& work) const = 0;

    /// On this thread. Unlike `use`, it is safe after the program has closed its display.
    [[nodiscard]] virtual bool is_current() const = 0;
};

/// Null unless the chain has an OpenGL binding whose extension is enabled. Throws if the binding has no context.
[[nodiscard]] std::unique_ptr<OpenGlContext> find_opengl_context(const Instance& instance, const void* chain);

} // namespace marionette::simulator
