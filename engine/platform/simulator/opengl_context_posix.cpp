// GLX and EGL. libepoxy loads them when they are first called, so a program on Vulkan needs neither.

#include "engine/platform/simulator/extensions_posix.hpp"
#include "engine/platform/simulator/opengl_context_of.hpp"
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
std::unique_ptr<OpenGlContext> checked_context(const Current& given) {
    if (given.display == nullptr || given.context == nullptr) {
        refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID,
               "OpenGL, and gives no context; for an XCB or Wayland binding, one must be current");
    }
    return std::make_unique<OpenGlContextOf<Current>>(given);
}

} // namespace

std::unique_ptr<OpenGlContext> find_opengl_context(const Instance& instance, const void* chain) {
    const auto* egl = find_in_chain<const XrGraphicsBindingEGLMNDX>(chain, XR_TYPE_GRAPHICS_BINDING_EGL_MNDX);
    if (egl != nullptr && instance.has_extension(egl_extension)) {
        return checked_context(EglCurrent{egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context});
    }
    if (!instance.has_extension(opengl_extension)) {
        return nullptr;
    }
    if (const auto* xlib =
            find_in_chain<const XrGraphicsBindingOpenGLXlibKHR>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR)) {
        return checked_context(GlxCurrent{xlib->xDisplay, xlib->glxDrawable, xlib->glxDrawable, xlib->glxContext});
    }
    // These two bindings hold nothing that could be made current, so the context is the one that is.
    if (find_in_chain<const void>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_XCB_KHR) != nullptr) {
        return checked_context(GlxCurrent::now());
    }
    if (find_in_chain<const void>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_WAYLAND_KHR) != nullptr) {
        return checked_context(EglCurrent::now());
    }
    return nullptr;
}

} // namespace marionette::simulator
