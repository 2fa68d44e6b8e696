// WGL. opengl32.dll is loaded when it is first called, so a program on another API does without it.

#include "engine/platform/platform.hpp"
#include "engine/platform/simulator/opengl_context_of.hpp"
#include "engine/simulator/instance.hpp"

#include <unknwn.h> // For the types that OpenXR uses beside Win32.
#include <windows.h>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_PLATFORM_WIN32
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

template <typename Function>
Function* find_in_opengl(const char* name) {
    return reinterpret_cast<Function*>(platform::find_in_shared_library("opengl32.dll", name));
}

/// Not libepoxy's wrappers: its wglMakeCurrent switches it to a table for each thread, which the threads that the
/// program had before it loaded this library lack.
struct Wgl {
    decltype(&wglGetCurrentDC) current_display = find_in_opengl<decltype(wglGetCurrentDC)>("wglGetCurrentDC");
    decltype(&wglGetCurrentContext) current_context =
        find_in_opengl<decltype(wglGetCurrentContext)>("wglGetCurrentContext");
    decltype(&wglMakeCurrent) make_current = find_in_opengl<decltype(wglMakeCurrent)>("wglMakeCurrent");
};

const Wgl& wgl() {
    static const Wgl functions;
    return functions;
}

struct WglCurrent {
    HDC display;
    HGLRC context;

    static WglCurrent now() { return {wgl().current_display(), wgl().current_context()}; }
    [[nodiscard]] bool make_current() const { return wgl().make_current(display, context) != FALSE; }
};

} // namespace

std::unique_ptr<OpenGlContext> find_opengl_context(const Instance& instance, const void* chain) {
    const auto* binding =
        find_in_chain<const XrGraphicsBindingOpenGLWin32KHR>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR);
    if (binding == nullptr || !instance.has_extension(opengl_extension)) {
        return nullptr;
    }
    if (binding->hDC == nullptr || binding->hGLRC == nullptr || wgl().make_current == nullptr) {
        refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "OpenGL, and gives no device context or no rendering context");
    }
    return std::make_unique<OpenGlContextOf<WglCurrent>>(WglCurrent{binding->hDC, binding->hGLRC});
}

} // namespace marionette::simulator
