#include "tests/engine/simulator/opengl_client.hpp"

namespace marionette {

TEST_CASE("an OpenGL ES image has its origin at the bottom left, in every format and layout") {
    const XrSwapchainCreateInfo info =
        GENERATE(square(GL_SRGB8_ALPHA8, 1, 2), square(GL_RGBA16F, 4, 2), square(GL_RGB10_A2, 4, 1));
    CAPTURE(info.format, info.sampleCount, info.arraySize);
    Screenshot screenshot;
    {
        OpenGlClient client({.variables = screenshot.variables()}, true);
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.quartered(info), info.arraySize - 1));
        ok(client.show({&quad}));
    }
    check_quarters(screenshot);
}

} // namespace marionette
