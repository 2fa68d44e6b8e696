#include "tests/engine/simulator/opengl_client.hpp"

#include <utility>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_GRAPHICS_API_OPENGL_ES
#define XR_USE_PLATFORM_EGL
#include <openxr/openxr_platform.h>

namespace marionette {
namespace {

ClientOptions with_graphics(ClientOptions options, bool es) {
    std::erase(options.extensions, std::string_view(XR_MND_HEADLESS_EXTENSION_NAME));
    options.extensions.push_back(es ? XR_KHR_OPENGL_ES_ENABLE_EXTENSION_NAME : XR_KHR_OPENGL_ENABLE_EXTENSION_NAME);
    options.extensions.push_back(XR_MNDX_EGL_ENABLE_EXTENSION_NAME);
    options.validated = false; // Debian builds the layer without EGL, so it refuses the binding.
    return options;
}

void fill(const glm::ivec3& colour, const glm::ivec4& rectangle) {
    const glm::vec3 level = glm::vec3(colour) / 255.0F;
    glScissor(rectangle[0], rectangle[1], rectangle[2], rectangle[3]);
    glClearColor(level.r, level.g, level.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void attach_face(GLuint texture, const XrSwapchainCreateInfo& info, std::uint32_t face) {
    if (info.arraySize > 1) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0,
                                  static_cast<GLint>((info.arraySize - 1) * info.faceCount + face));
    } else {
        const GLenum flat = info.sampleCount > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                               info.faceCount > 1 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : flat, texture, 0);
    }
    REQUIRE(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
}

} // namespace

OpenGlClient::OpenGlClient(ClientOptions options, bool es) : Client(with_graphics(std::move(options), es)), es_(es) {
    display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    REQUIRE((eglInitialize(display_, nullptr, nullptr) && eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)));
    const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2, EGL_NONE};
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    make_current(true);

    XrGraphicsBindingEGLMNDX binding{
        XR_TYPE_GRAPHICS_BINDING_EGL_MNDX, nullptr, eglGetProcAddress, display_, nullptr, context_};
    if (es) {
        XrGraphicsRequirementsOpenGLESKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_ES_KHR};
        ok(function<PFN_xrGetOpenGLESGraphicsRequirementsKHR>("xrGetOpenGLESGraphicsRequirementsKHR")(instance, system,
                                                                                                      &needs));
    } else {
        XrGraphicsRequirementsOpenGLKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
        ok(function<PFN_xrGetOpenGLGraphicsRequirementsKHR>("xrGetOpenGLGraphicsRequirementsKHR")(instance, system,
                                                                                                  &needs));
    }
    ok(create_session(&binding));
    poll();
    ok(begin_session());
}

OpenGlClient::~OpenGlClient() {
    CHECK((session == XR_NULL_HANDLE || xrDestroySession(session) == XR_SUCCESS));
    make_current(true);
    CHECK(glGetError() == GL_NO_ERROR);
    make_current(false);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

void OpenGlClient::make_current(bool is_current) const {
    CHECK(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, is_current ? context_ : EGL_NO_CONTEXT));
}

XrSwapchainCreateInfo OpenGlClient::square(std::int64_t format) {
    return {
        XR_TYPE_SWAPCHAIN_CREATE_INFO, nullptr, 0, XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT, format, 1, 64, 64, 1, 1, 1};
}

XrSwapchain OpenGlClient::quartered(const XrSwapchainCreateInfo& info, int only_face) const {
    XrSwapchain swapchain = XR_NULL_HANDLE;
    ok(xrCreateSwapchain(session, &info, &swapchain));
    std::uint32_t count = 0;
    ok(xrEnumerateSwapchainImages(swapchain, 0, &count, nullptr));
    // The two APIs' structs differ only in their type.
    std::vector<XrSwapchainImageOpenGLKHR> images(
        count, {es_ ? XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_ES_KHR : XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR});
    ok(xrEnumerateSwapchainImages(swapchain, count, &count,
                                  reinterpret_cast<XrSwapchainImageBaseHeader*>(images.data())));
    const GLuint texture = images.at(acquire_and_wait(swapchain)).image;

    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glEnable(GL_SCISSOR_TEST);
    for (std::uint32_t face = 0; face < info.faceCount; ++face) {
        attach_face(texture, info, face);
        fill(black, {0, 0, 64, 64});
        if (std::cmp_equal(face, only_face)) {
            fill(red, {0, 0, 32, 32});
            fill(green, {32, 0, 32, 32});
            fill(blue, {0, 32, 32, 32});
            fill(white, {32, 32, 32, 32});
        }
    }
    glDeleteFramebuffers(1, &framebuffer);
    ok(xrReleaseSwapchainImage(swapchain, nullptr));
    return swapchain;
}

XrResult OpenGlClient::show(const std::vector<const void*>& layers) {
    wait_frame();
    ok(xrBeginFrame(session, nullptr));
    return end_frame(layers);
}

} // namespace marionette
