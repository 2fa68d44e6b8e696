#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/text_file.hpp"
#include "tests/engine/simulator/driver_files.hpp"
#include "tests/engine/simulator/opengl_client.hpp"

#include <utility>

namespace marionette {
namespace {

GLint integer(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

} // namespace

TEST_CASE("an OpenGL image has its origin at the bottom left, in every format and layout") {
    const XrSwapchainCreateInfo info =
        GENERATE(square(GL_SRGB8_ALPHA8), square(GL_SRGB8_ALPHA8, 4, 2), square(GL_RGBA8, 1, 2), square(GL_RGBA16),
                 square(GL_RGBA16F, 4), square(GL_RGBA32F), square(GL_R11F_G11F_B10F), square(GL_RGB10_A2));
    CAPTURE(info.format, info.sampleCount, info.arraySize);
    Screenshot screenshot;
    {
        OpenGlClient client({.variables = screenshot.variables()});
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.quartered(info), info.arraySize - 1));
        ok(client.show({&quad}));
    }
    check_quarters(screenshot);
}

TEST_CASE("an OpenGL image's rectangle counts from the bottom too") {
    Screenshot screenshot;
    {
        OpenGlClient client({.variables = screenshot.variables()});
        const XrCompositionLayerQuad quad = quad_of(client, {client.quartered(), {{32, 0}, {32, 32}}, 0});
        ok(client.show({&quad}));
    }
    CHECK((screenshot.shows_at({-0.45, 0.45, -1}, green) && screenshot.shows_at({0.45, -0.45, -1}, green)));
}

TEST_CASE("the program's OpenGL state neither spoils a picture nor is changed by it") {
    Screenshot screenshot;
    {
        OpenGlClient client({.variables = screenshot.variables()});
        std::array<GLuint, 3> objects{};
        glGenTextures(1, &objects[0]);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, objects[0]);
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.quartered(square(GL_SRGB8_ALPHA8, 4))));
        glGenBuffers(1, &objects[1]);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, objects[1]);
        glGenFramebuffers(1, &objects[2]);
        glBindFramebuffer(GL_FRAMEBUFFER, objects[2]);
        glPixelStorei(GL_PACK_ROW_LENGTH, 7);
        glScissor(0, 0, 1, 1);
        glEnable(GL_SCISSOR_TEST);
        glEnable(GL_FRAMEBUFFER_SRGB);
        glEnable(GL_TEXTURE0); // An error, which must still be there for the program.
        ok(client.show({&quad}));
        CHECK(glGetError() == GL_INVALID_ENUM);
        CHECK(std::cmp_equal(integer(GL_TEXTURE_BINDING_2D_MULTISAMPLE), objects[0]));
        CHECK(std::cmp_equal(integer(GL_PIXEL_PACK_BUFFER_BINDING), objects[1]));
        CHECK(std::cmp_equal(integer(GL_READ_FRAMEBUFFER_BINDING), objects[2]));
        CHECK(std::cmp_equal(integer(GL_DRAW_FRAMEBUFFER_BINDING), objects[2]));
        CHECK((integer(GL_PACK_ROW_LENGTH) == 7 && integer(GL_RENDERBUFFER_BINDING) == 0));
        CHECK((glIsEnabled(GL_SCISSOR_TEST) && glIsEnabled(GL_FRAMEBUFFER_SRGB)));
    }
    check_quarters(screenshot);
}

TEST_CASE("an OpenGL context that is not current is borrowed, and let go again") {
    Screenshot screenshot;
    {
        OpenGlClient client({.variables = screenshot.variables()});
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.quartered()));
        client.context.make_current(false);
        ok(client.show({&quad}));
        CHECK(!client.context.is_current());
    }
    check_quarters(screenshot);
}

TEST_CASE("a session's end deletes its textures only if their context is current, as its display may be closed") {
    const bool is_current = GENERATE(true, false);
    OpenGlClient client({});
    static_cast<void>(client.quartered());
    constexpr GLuint first_texture = 1;
    REQUIRE(glIsTexture(first_texture));
    client.context.make_current(is_current);
    ok(xrDestroySession(std::exchange(client.session, XR_NULL_HANDLE)));
    client.context.make_current(true);
    CHECK((glIsTexture(first_texture) == GL_FALSE) == is_current);
}

TEST_CASE("a driver sees a pipelined program's frame before the latest, whether or not the latest has ended") {
    const bool runs_ahead = GENERATE(true, false);
    Screenshot screenshot;
    std::map variables = screenshot.variables();
    const std::string picture = variables.extract(protocol::simulator_variable::screenshot).mapped();
    const ScratchFile requests(R"({"frames": 3, "screenshot": )" + formats::json_string(picture) + "}\n");
    const ScratchFile answers("");
    const ScratchFile log(""); // Its name makes the settings new, so that no earlier run's driver is taken up again.
    variables[protocol::simulator_variable::log] = log.path().string();
    variables[protocol::simulator_variable::driver] = open_as_driver(requests.path(), answers.path());
    {
        OpenGlClient client({.take = "", .variables = variables});
        const XrCompositionLayerQuad quad = quad_of(client, whole(client.quartered()));
        client.wait_frame();
        for (int frame = 0; frame <= 3; ++frame) {
            ok(xrBeginFrame(client.session, nullptr));
            const bool ends_late = runs_ahead || frame == 0;
            if (ends_late) {
                client.wait_frame();
            }
            ok(frame == 2 ? client.end_frame({&quad}) : client.end_frame());
            if (!ends_late) {
                client.wait_frame();
            }
        }
    }
    check_quarters(screenshot);
    CHECK_THAT(formats::read_text_file(answers.path()).or_throw(), mentions(R"("layers": 1, "pipelined": true)"));
}

} // namespace marionette
