// WGL. It is called directly, as libepoxy's wglMakeCurrent switches libepoxy to a table for each thread, which the
// threads that the program had before it loaded this library lack.

#include "engine/platform/simulator/opengl_context_of.hpp"
#include "engine/simulator/instance.hpp"

#include <unknwn.h> // For the types that OpenXR uses beside Win32.
#include <windows.h>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_PLATFORM_WIN32
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

struct WglCurrent {
    HDC display;
    HGLRC context;

    static WglCurrent now() { return {wglGetCurrentDC(), wglGetCurrentContext()}; }
    [[nodiscard]] bool make_current() const { return wglMakeCurrent(display, context) != FALSE; }
};

} // namespace

std::unique_ptr<OpenGlContext> find_opengl_context(const Instance& instance, const void* chain) {
    const auto* binding =
        find_in_chain<const XrGraphicsBindingOpenGLWin32KHR>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR);
    if (binding == nullptr || !instance.has_extension(opengl_extension)) {
        return nullptr;
    }
    if (binding->hDC == nullptr || binding->hGLRC == nullptr) {
        refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, "OpenGL, and gives no device context or no rendering context");
    }
    return std::make_unique<OpenGlContextOf<WglCurrent>>(WglCurrent{binding->hDC, binding->hGLRC});
}

} // namespace marionette::simulator
