#include "tests/engine/simulator/opengl_client.hpp"

#include <unknwn.h>
#include <windows.h>

#include <functional>
#include <future>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_PLATFORM_WIN32
#include <openxr/openxr_platform.h>

namespace marionette {

TEST_CASE("a WGL binding needs the requirements read, and a context that can be made current") {
    Client client(OpenGlContext::adapt({.validated = false}, false));
    const OpenGlContext context(false);
    context.make_current(true);
    const auto create_with = [&](HDC device, HGLRC rendering) {
        const XrGraphicsBindingOpenGLWin32KHR binding{XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR, nullptr, device,
                                                      rendering};
        return client.create_session(&binding);
    };
    CHECK(create_with(wglGetCurrentDC(), wglGetCurrentContext()) == XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    context.create_session(client);
    ok(xrDestroySession(client.session));

    CHECK(create_with(nullptr, wglGetCurrentContext()) == XR_ERROR_GRAPHICS_DEVICE_INVALID);
    CHECK(create_with(wglGetCurrentDC(), nullptr) == XR_ERROR_GRAPHICS_DEVICE_INVALID);
    const HGLRC deleted = wglCreateContext(wglGetCurrentDC());
    REQUIRE(wglDeleteContext(deleted));
    CHECK(create_with(wglGetCurrentDC(), deleted) == XR_ERROR_GRAPHICS_DEVICE_INVALID);
    CHECK(context.is_current());
}

TEST_CASE("another WGL context that was current is current again after a frame") {
    Screenshot screenshot;
    {
        OpenGlClient client({.variables = screenshot.variables()});
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.quartered()));
        const OpenGlContext other(false);
        other.make_current(true);
        ok(client.show({&quad}));
        CHECK(other.is_current());
    }
    check_quarters(screenshot);
}

// Run alone, this starts its thread before the simulator's library is loaded, as an engine does.
TEST_CASE("a render thread can end a frame on WGL") {
    std::future<XrResult> result; // Ahead of the promise, whose end frees the thread if a check throws.
    std::promise<std::function<XrResult()>> job;
    result = std::async(std::launch::async, [given = job.get_future()]() mutable { return given.get()(); });
    Screenshot screenshot;
    {
        OpenGlClient client({.variables = screenshot.variables()});
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.quartered()));
        client.context.make_current(false);
        ok(client.show({&quad}));
        client.wait_frame();
        ok(xrBeginFrame(client.session, nullptr));
        job.set_value([&] { return client.end_frame({&quad}); });
        ok(result.get());
    }
    check_quarters(screenshot);
}

} // namespace marionette
