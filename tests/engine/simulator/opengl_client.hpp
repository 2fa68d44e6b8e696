#pragma once

#include "tests/engine/simulator/client.hpp"

#include <epoxy/egl.h>

#include <array>

namespace marionette {

inline constexpr glm::ivec3 black{0, 0, 0};
inline constexpr glm::ivec3 red{255, 0, 0};
inline constexpr glm::ivec3 green{0, 255, 0};
inline constexpr glm::ivec3 blue{0, 0, 255};
inline constexpr glm::ivec3 white{255, 255, 255};

/// A client on OpenGL or OpenGL ES, through EGL with no display, whose session has begun. An OpenGL error that is left
/// at its end fails the test.
class OpenGlClient : public Client {
public:
    explicit OpenGlClient(ClientOptions options, bool es = false);
    ~OpenGlClient();

    void make_current(bool is_current) const;

    /// One image of 64x64 pixels.
    [[nodiscard]] static XrSwapchainCreateInfo square(std::int64_t format = GL_SRGB8_ALPHA8);

    /// Makes a swapchain and releases an image. Its last array element, in each face, has a red quarter where x and y
    /// are both lowest, green where x is higher, blue where y is, and white where both are. `only_face` leaves a
    /// cube's other faces black.
    [[nodiscard]] XrSwapchain quartered(const XrSwapchainCreateInfo& info = square(), int only_face = 0) const;

    /// Runs a frame, and gives the result of ending it with these.
    XrResult show(const std::vector<const void*>& layers);

private:
    bool es_;
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

[[nodiscard]] inline XrSwapchainSubImage whole(XrSwapchain swapchain) {
    return {swapchain, {{0, 0}, {64, 64}}, 0};
}

} // namespace marionette
