#include "tests/engine/simulator/opengl_context.hpp"

#include <epoxy/egl.h>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_GRAPHICS_API_OPENGL_ES
#define XR_USE_PLATFORM_EGL
#include <openxr/openxr_platform.h>

namespace marionette {

struct OpenGlContext::Native {
    bool es = false;
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLContext context = EGL_NO_CONTEXT;
};

ClientOptions OpenGlContext::adapt(ClientOptions options, bool es) {
    options = with_graphics(std::move(options),
                            es ? XR_KHR_OPENGL_ES_ENABLE_EXTENSION_NAME : XR_KHR_OPENGL_ENABLE_EXTENSION_NAME);
    options.extensions.push_back(XR_MNDX_EGL_ENABLE_EXTENSION_NAME);
    options.validated = false; // Debian builds the layer without EGL, so it refuses the binding.
    return options;
}

OpenGlContext::OpenGlContext(bool es) : native_(std::make_unique<Native>()) {
    native_->es = es;
    REQUIRE((eglInitialize(native_->display, nullptr, nullptr) && eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)));
    const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2, EGL_NONE};
    native_->context = eglCreateContext(native_->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
}

OpenGlContext::~OpenGlContext() {
    make_current(false);
    eglDestroyContext(native_->display, native_->context);
    eglTerminate(native_->display);
}

void OpenGlContext::make_current(bool is_current) const {
    CHECK(eglMakeCurrent(native_->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                         is_current ? native_->context : EGL_NO_CONTEXT));
}

bool OpenGlContext::is_current() const {
    return eglGetCurrentContext() == native_->context;
}

void OpenGlContext::create_session(Client& client) const {
    if (native_->es) {
        XrGraphicsRequirementsOpenGLESKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_ES_KHR};
        const auto read =
            client.function<PFN_xrGetOpenGLESGraphicsRequirementsKHR>("xrGetOpenGLESGraphicsRequirementsKHR");
        ok(read(client.instance, client.system, &needs));
    } else {
        XrGraphicsRequirementsOpenGLKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
        const auto read = client.function<PFN_xrGetOpenGLGraphicsRequirementsKHR>("xrGetOpenGLGraphicsRequirementsKHR");
        ok(read(client.instance, client.system, &needs));
    }
    const XrGraphicsBindingEGLMNDX binding{
        XR_TYPE_GRAPHICS_BINDING_EGL_MNDX, nullptr, eglGetProcAddress, native_->display, nullptr, native_->context};
    ok(client.create_session(&binding));
}

} // namespace marionette
