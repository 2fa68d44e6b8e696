// GLX and EGL. libepoxy loads them when they are first called, so a program on Vulkan needs neither.

#include "engine/simulator/graphics/opengl_context.hpp"

#include "engine/simulator/instance.hpp"

// These come last, as Xlib's macros take common words such as Status and None.
#include <epoxy/egl.h>
#include <epoxy/glx.h>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_PLATFORM_EGL
#define XR_USE_PLATFORM_XLIB
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

struct GlxCurrent {
    Display* display;
    GLXDrawable draw;
    GLXDrawable read;
    GLXContext context;

    static GlxCurrent now() {
        return {glXGetCurrentDisplay(), glXGetCurrentDrawable(), glXGetCurrentReadDrawable(), glXGetCurrentContext()};
    }
    [[nodiscard]] bool make_current() const { return glXMakeContextCurrent(display, draw, read, context) != 0; }
};

struct EglCurrent {
    EGLDisplay display;
    EGLSurface draw;
    EGLSurface read;
    EGLContext context;

    static EglCurrent now() {
        return {eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ),
                eglGetCurrentContext()};
    }
    [[nodiscard]] bool make_current() const { return eglMakeCurrent(display, draw, read, context) != 0; }
};

template <typename Current>
class ContextOf final : public OpenGlContext {
public:
    explicit ContextOf(const Current& ours) : ours_(ours) {
        if (ours.display == nullptr || ours.context == nullptr) {
            refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "OpenGL, and gives no context; for an XCB or Wayland binding, one "
                                                     "must be current");
        }
    }

    [[nodiscard]] bool use(const std::function<void()>& work) const override {
        Current before = Current::now();
        if (before.context == ours_.context) {
            work();
            return true;
        }
        if (!ours_.make_current()) {
            return false;
        }
        before.display = before.context != nullptr ? before.display : ours_.display; // Even a release needs one.
        const auto restore = [](const Current* current) { static_cast<void>(current->make_current()); };
        const std::unique_ptr<Current, decltype(restore)> restorer(&before);
        work();
        return true;
    }

    [[nodiscard]] bool is_current() const override { return Current::now().context == ours_.context; }

private:
    Current ours_;
};

} // namespace

std::unique_ptr<OpenGlContext> find_opengl_context(const Instance& instance, const void* chain) {
    const auto* egl = find_in_chain<const XrGraphicsBindingEGLMNDX>(chain, XR_TYPE_GRAPHICS_BINDING_EGL_MNDX);
    if (egl != nullptr && instance.has_extension(egl_extension)) {
        return std::make_unique<ContextOf<EglCurrent>>(
            EglCurrent{egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context});
    }
    if (!instance.has_extension(opengl_extension)) {
        return nullptr;
    }
    if (const auto* xlib =
            find_in_chain<const XrGraphicsBindingOpenGLXlibKHR>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR)) {
        return std::make_unique<ContextOf<GlxCurrent>>(
            GlxCurrent{xlib->xDisplay, xlib->glxDrawable, xlib->glxDrawable, xlib->glxContext});
    }
    // These two bindings hold nothing that could be made current, so the context is the one that is.
    if (find_in_chain<const void>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_XCB_KHR) != nullptr) {
        return std::make_unique<ContextOf<GlxCurrent>>(GlxCurrent::now());
    }
    if (find_in_chain<const void>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_WAYLAND_KHR) != nullptr) {
        return std::make_unique<ContextOf<EglCurrent>>(EglCurrent::now());
    }
    return nullptr;
}

} // namespace marionette::simulator
