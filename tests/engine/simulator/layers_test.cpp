// Layers that are not flat. Each is centred on the left eye unless the test says otherwise, and shows OpenGlClient's
// quarters: blue and white above, red and green below.

#include "engine/formats/io/text_file.hpp"
#include "tests/engine/simulator/opengl_client.hpp"

#include <cmath>

namespace marionette {
namespace {

constexpr XrPosef on_left_eye{{0, 0, 0, 1}, {-0.032F, 0, 0}};

/// `layer` gets its space and its image here.
template <typename Layer>
void show(Screenshot& screenshot, const std::vector<const char*>& extensions, Layer layer) {
    OpenGlClient client({.variables = screenshot.variables(), .extensions = extensions});
    layer.space = client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW);
    layer.subImage = whole(client.quartered());
    ok(client.show({&layer}));
}

Vec3 toward(double longitude, double latitude) {
    return {std::sin(longitude) * std::cos(latitude), std::sin(latitude), -std::cos(longitude) * std::cos(latitude)};
}

} // namespace

TEST_CASE("a cylinder spans its angle, and is as high as its arc over its aspect ratio") {
    const float radius = GENERATE(2.0F, 0.0F, INFINITY);
    Screenshot screenshot;
    show(screenshot, {XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME},
         XrCompositionLayerCylinderKHR{.type = XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR,
                                       .pose = on_left_eye,
                                       .radius = radius,
                                       .centralAngle = 1,
                                       .aspectRatio = 2});
    const auto on_wall = [](double angle, double height) { return Vec3{std::sin(angle), height, -std::cos(angle)}; };
    CHECK((screenshot.shows_at(on_wall(-0.48, 0.23), blue) && screenshot.shows_at(on_wall(0.48, -0.23), green)));
    CHECK((screenshot.shows_at(on_wall(-0.52, 0.1), black) && screenshot.shows_at(on_wall(0.52, 0.1), black)));
    CHECK((screenshot.shows_at(on_wall(0.45, 0.27), black) && screenshot.shows_at(on_wall(0.1, -0.27), black)));
}

TEST_CASE("from outside a cylinder, only its inside is seen") {
    Screenshot screenshot;
    const auto five_metres_away = [](const XrQuaternionf& turn) {
        return XrCompositionLayerCylinderKHR{.type = XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR,
                                             .pose = {turn, {-0.032F, 0, -5}},
                                             .radius = 2,
                                             .centralAngle = 2,
                                             .aspectRatio = 1};
    };
    show(screenshot, {XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME}, five_metres_away({0, 0, 0, 1}));
    const auto on_wall = [](double angle, double height) {
        return Vec3{2 * std::sin(angle), height, -5 - 2 * std::cos(angle)};
    };
    CHECK((screenshot.shows_at(on_wall(0.8, 1.8), white) && screenshot.shows_at(on_wall(0.8, 2.2), black)));
    Screenshot turned;
    show(turned, {XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME}, five_metres_away({0, 1, 0, 0}));
    CHECK(turned.shows_at({0.1, 0.1, -1}, black));
}

TEST_CASE("both kinds of equirect layer span the same longitudes and latitudes") {
    Screenshot screenshot;
    constexpr auto pi = static_cast<float>(half_turn);
    if (GENERATE(false, true)) {
        show(screenshot, {XR_KHR_COMPOSITION_LAYER_EQUIRECT2_EXTENSION_NAME},
             XrCompositionLayerEquirect2KHR{.type = XR_TYPE_COMPOSITION_LAYER_EQUIRECT2_KHR,
                                            .pose = on_left_eye,
                                            .radius = 3,
                                            .centralHorizontalAngle = pi / 4,
                                            .upperVerticalAngle = pi / 8,
                                            .lowerVerticalAngle = 0});
    } else { // An eighth of the whole map each way, from 7/16 across and 3/8 down.
        show(screenshot, {XR_KHR_COMPOSITION_LAYER_EQUIRECT_EXTENSION_NAME},
             XrCompositionLayerEquirectKHR{.type = XR_TYPE_COMPOSITION_LAYER_EQUIRECT_KHR,
                                           .pose = on_left_eye,
                                           .scale = {8, 8},
                                           .bias = {-3.5F, -3}});
    }
    CHECK((screenshot.shows_at(toward(-0.37, 0.37), blue) && screenshot.shows_at(toward(0.37, 0.22), white)));
    CHECK((screenshot.shows_at(toward(-0.37, 0.02), red) && screenshot.shows_at(toward(0.37, 0.17), green)));
    CHECK((screenshot.shows_at(toward(0.42, 0.2), black) && screenshot.shows_at(toward(0.1, 0.42), black)));
    CHECK(screenshot.shows_at(toward(0.1, -0.02), black));
}

TEST_CASE("a cube layer is looked up as the OpenGL specification's table of faces says") {
    check_cube_faces<OpenGlClient>(GL_SRGB8_ALPHA8);
}

TEST_CASE("a layer's colour is scaled and biased before it is blended") {
    Screenshot screenshot;
    const XrCompositionLayerColorScaleBiasKHR fade{
        XR_TYPE_COMPOSITION_LAYER_COLOR_SCALE_BIAS_KHR, nullptr, {1, 1, 1, 0.5F}, {0, 0.5F, 0, 0}};
    show(
        screenshot, {XR_KHR_COMPOSITION_LAYER_COLOR_SCALE_BIAS_EXTENSION_NAME},
        XrCompositionLayerQuad{
            .type = XR_TYPE_COMPOSITION_LAYER_QUAD, .next = &fade, .pose = {{0, 0, 0, 1}, {0, 0, -1}}, .size = {1, 1}});
    CHECK(screenshot.shows_at({-0.25, -0.25, -1}, {188, 137, 0})); // A half and a quarter, in sRGB.
}

TEST_CASE("a layer whose extension is not enabled is refused, and the log says which") {
    const ScratchFile log("");
    OpenGlClient client({.variables = {{protocol::simulator_variable::log, log.path().string()}}});
    const XrCompositionLayerCylinderKHR layer{XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR};
    CHECK(client.show({&layer}) == XR_ERROR_LAYER_INVALID);
    CHECK_THAT(
        formats::read_text_file(log.path()).or_throw(),
        mentions(
            R"("wants": "XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR, and has not enabled XR_KHR_composition_layer_cylinder")"));
}

} // namespace marionette
