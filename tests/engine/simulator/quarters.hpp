// The picture that clients with graphics draw: 64x64 pixels, with a red quarter where x and y are both lowest, green
// where x is higher, blue where y is, and white where both are.
#pragma once

#include "tests/engine/simulator/screenshot.hpp"

#include <array>

namespace marionette {

inline constexpr glm::ivec3 black{0, 0, 0};
inline constexpr glm::ivec3 red{255, 0, 0};
inline constexpr glm::ivec3 green{0, 255, 0};
inline constexpr glm::ivec3 blue{0, 0, 255};
inline constexpr glm::ivec3 white{255, 255, 255};

/// Where an image's y is 0.
enum class Origin : std::uint8_t { bottom_left, top_left };

[[nodiscard]] inline XrSwapchainCreateInfo square(std::int64_t format, std::uint32_t samples = 1,
                                                  std::uint32_t array_size = 1) {
    return {.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
            .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT,
            .format = format,
            .sampleCount = samples,
            .width = 64,
            .height = 64,
            .faceCount = 1,
            .arraySize = array_size,
            .mipCount = 1};
}

[[nodiscard]] inline XrSwapchainSubImage whole(XrSwapchain swapchain, std::uint32_t array_index = 0) {
    return {swapchain, {{0, 0}, {64, 64}}, array_index};
}

/// A metre square, a metre before the left eye.
[[nodiscard]] inline XrCompositionLayerQuad quad_of(const Client& client, const XrSwapchainSubImage& image) {
    return {.type = XR_TYPE_COMPOSITION_LAYER_QUAD,
            .space = client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW),
            .eyeVisibility = XR_EYE_VISIBILITY_BOTH,
            .subImage = image,
            .pose = {{0, 0, 0, 1}, {-0.032F, 0, -1}},
            .size = {1, 1}};
}

/// That such a quad showed the whole picture.
inline void check_quarters(Screenshot& screenshot, Origin origin = Origin::bottom_left) {
    const double y = origin == Origin::bottom_left ? 0.25 : -0.25;
    CHECK(screenshot.shows_at({-0.25, -y, -1}, red));
    CHECK(screenshot.shows_at({0.25, -y, -1}, green));
    CHECK(screenshot.shows_at({-0.25, y, -1}, blue));
    CHECK(screenshot.shows_at({0.25, y, -1}, white));
}

/// Shows each face of a cube in turn, and checks that it lies as the table of cube map faces in OpenGL's specification
/// has it, which is Direct3D's too.
template <typename GraphicsClient>
void check_cube_faces(std::int64_t format) {
    struct Face {
        Vec3 axis;
        Vec3 s; ///< The way that each coordinate grows.
        Vec3 t;
    };
    const std::array<Face, 6> faces{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                     {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                     {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                     {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                     {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                     {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};
    const int index = GENERATE(range(0, 6));
    const Face& face = faces.at(static_cast<std::size_t>(index));
    const Quat turn(face.axis, Vec3{0, 0, -1});
    Screenshot screenshot;
    {
        GraphicsClient client(
            {.variables = screenshot.variables(), .extensions = {XR_KHR_COMPOSITION_LAYER_CUBE_EXTENSION_NAME}});
        XrSwapchainCreateInfo info = square(format);
        info.faceCount = 6;
        info.arraySize = 1 + static_cast<std::uint32_t>(index) % 2;
        const glm::quat single(turn);
        const XrCompositionLayerCubeKHR cube{XR_TYPE_COMPOSITION_LAYER_CUBE_KHR,
                                             nullptr,
                                             0,
                                             client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW),
                                             XR_EYE_VISIBILITY_BOTH,
                                             client.quartered(info, index),
                                             info.arraySize - 1,
                                             {single.x, single.y, single.z, single.w}};
        ok(client.show({&cube}));
    }
    const auto at = [&](double s, double t) { return turn * (face.axis + s * face.s + t * face.t); };
    CHECK((screenshot.shows_at(at(-0.5, -0.5), red) && screenshot.shows_at(at(0.5, -0.5), green)));
    CHECK((screenshot.shows_at(at(-0.5, 0.5), blue) && screenshot.shows_at(at(0.5, 0.5), white)));
}

} // namespace marionette
