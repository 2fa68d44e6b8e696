#pragma once

#include "engine/render/stereo_target.hpp"
#include "tests/engine/render/validated_gpu.hpp"

#include <imgui.h>

namespace marionette {

inline constexpr int side = 200;
inline constexpr VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;

/// Both eyes of one frame.
struct Shot {
    std::vector<std::uint8_t> bytes;

    [[nodiscard]] int red(int eye, int x, int y) const { return rgb(eye, x, y).r; }
    [[nodiscard]] glm::ivec3 rgb(int eye, int x, int y) const {
        const std::size_t first = std::size_t{4} * (y * 2 * side + eye * side + x);
        return {bytes.at(first), bytes.at(first + 1), bytes.at(first + 2)};
    }
};

struct Studio : ValidatedGpu {
    MeshLibrary meshes;
    MeshId sheet = meshes.add({{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                                .normals = {4, glm::vec3{0, 0, 1}},
                                .indices = {0, 1, 2, 0, 2, 3},
                                .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}}});

    Shot shoot(const DrawList& list, const std::array<Camera, 2>& eyes,
               std::optional<render::RenderQuality> quality = {}) {
        ImFontAtlas fonts;
        const render::PanelTexture panel(gpu, {16, 16}, fonts);
        render::Renderer renderer(gpu, meshes, quality.value_or(render::quality_for(gpu)), panel);
        const gpu::Image image(
            gpu, {{side, side}, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, 2});
        render::StereoTarget stereo(gpu, renderer, std::array<VkImage, 1>{image}, {side, side}, format);
        gpu::run_once(gpu, [&](VkCommandBuffer commands) {
            gpu::barrier(commands, image, gpu::use::discarded, gpu::use::colour_target);
            renderer.prepare(commands, list);
            stereo.draw(commands, {}, eyes, stereo.whole_eyes());
        });
        const std::span<const std::uint8_t> bytes = stereo.read_copy().value_or(Picture{}).bytes;
        return {{bytes.begin(), bytes.end()}};
    }
};

} // namespace marionette
