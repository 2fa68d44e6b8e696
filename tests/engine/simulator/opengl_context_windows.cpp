// WGL is called directly: libepoxy's wglMakeCurrent needs a DllMain, which a program lacks.

#include "tests/engine/simulator/opengl_context.hpp"

#include <unknwn.h>
#include <windows.h>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_PLATFORM_WIN32
#include <openxr/openxr_platform.h>

namespace marionette {

struct OpenGlContext::Native {
    HWND window = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    HDC device = GetDC(window);
    HGLRC context = nullptr;
};

ClientOptions OpenGlContext::adapt(ClientOptions options, bool /*es*/) {
    return with_graphics(std::move(options), XR_KHR_OPENGL_ENABLE_EXTENSION_NAME);
}

OpenGlContext::OpenGlContext(bool es) : native_(std::make_unique<Native>()) {
    REQUIRE((!es && native_->window != nullptr));
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24};
    REQUIRE(SetPixelFormat(native_->device, ChoosePixelFormat(native_->device, &format), &format));
    native_->context = wglCreateContext(native_->device); // Of the driver's newest compatibility profile.
    REQUIRE(native_->context != nullptr);
}

OpenGlContext::~OpenGlContext() {
    wglDeleteContext(native_->context);
    ReleaseDC(native_->window, native_->device);
    DestroyWindow(native_->window);
}

void OpenGlContext::make_current(bool is_current) const {
    CHECK(wglMakeCurrent(native_->device, is_current ? native_->context : nullptr));
}

bool OpenGlContext::is_current() const {
    return wglGetCurrentContext() == native_->context && wglGetCurrentDC() == native_->device;
}

void OpenGlContext::create_session(Client& client) const {
    XrGraphicsRequirementsOpenGLKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
    const auto read = client.function<PFN_xrGetOpenGLGraphicsRequirementsKHR>("xrGetOpenGLGraphicsRequirementsKHR");
    ok(read(client.instance, client.system, &needs));
    const XrGraphicsBindingOpenGLWin32KHR binding{XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR, nullptr, native_->device,
                                                  native_->context};
    ok(client.create_session(&binding));
}

} // namespace marionette
