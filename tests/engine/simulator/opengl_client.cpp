#include "tests/engine/simulator/opengl_client.hpp"

#include <utility>

#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

namespace marionette {
namespace {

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

OpenGlClient::OpenGlClient(ClientOptions options, bool es)
    : Client(OpenGlContext::adapt(std::move(options), es)), context(es), es_(es) {
    context.make_current(true);
    context.create_session(*this);
    poll();
    ok(begin_session());
}

OpenGlClient::~OpenGlClient() {
    CHECK((session == XR_NULL_HANDLE || xrDestroySession(session) == XR_SUCCESS));
    context.make_current(true);
    CHECK(glGetError() == GL_NO_ERROR);
}

XrSwapchain OpenGlClient::quartered(const XrSwapchainCreateInfo& info, int only_face) const {
    XrSwapchain swapchain = create_swapchain(info);
    // The two APIs' structs differ only in their type.
    const auto images = images_of<XrSwapchainImageOpenGLKHR>(swapchain, es_ ? XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_ES_KHR
                                                                            : XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR);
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

} // namespace marionette
