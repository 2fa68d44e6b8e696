#pragma once

#include "tests/engine/simulator/opengl_context.hpp"
#include "tests/engine/simulator/quarters.hpp"

#include <epoxy/gl.h>

namespace marionette {

/// A client on OpenGL or OpenGL ES, whose session has begun. An OpenGL error that is left at its end fails the test.
class OpenGlClient : public Client {
public:
    explicit OpenGlClient(ClientOptions options, bool es = false);
    ~OpenGlClient();

    /// Makes a swapchain and releases an image, with the quarters in its last array element. A cube has them in
    /// `only_face`, and is otherwise black.
    [[nodiscard]] XrSwapchain quartered(const XrSwapchainCreateInfo& info = square(GL_SRGB8_ALPHA8),
                                        int only_face = 0) const;

    OpenGlContext context;

private:
    bool es_;
};

} // namespace marionette
