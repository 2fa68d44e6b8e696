#pragma once

#include "app/sandbox/room.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/gpu/commands.hpp"
#include "engine/gpu/instance.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/render/stereo_target.hpp"

#include <imgui.h>

namespace marionette {

/// Takes pictures of what stands in the room.
class Stage {
public:
    /// `meshes` must outlive it.
    Stage(MeshLibrary& meshes, const scenery::Shapes& shapes, Extent size)
        : room_(meshes, shapes), renderer_(gpu_, meshes, {.samples = VK_SAMPLE_COUNT_1_BIT}, panel_),
          image_(gpu_, {size, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, 2}),
          target_(gpu_, renderer_, std::array<VkImage, 1>{image_}, size, format) {}

    /// `viewer` is one of `seen_by`. The file has the two cameras' pictures side by side.
    void photograph(DrawList list, unsigned viewer, const std::array<Camera, 2>& cameras,
                    const std::filesystem::path& path) {
        room_.draw(/*deck=*/true, /*own_sky=*/nullptr, list);
        for (DrawItem& item : list.items) {
            item.cameras = (item.cameras & seen_by::light) | ((item.cameras & viewer) != 0 ? seen_by::eyes : 0);
        }
        gpu::run_once(gpu_, [&](VkCommandBuffer commands) {
            gpu::barrier(commands, image_, gpu::use::discarded, gpu::use::colour_target);
            renderer_.prepare(commands, list);
            target_.draw(commands, {}, cameras, target_.whole_eyes());
        });
        platform::OutputFile file(path);
        file.write(formats::encode_png(target_.read_copy().value_or(Picture{})));
        file.publish();
    }

private:
    static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;

    sandbox::Room room_;
    gpu::GpuInstance instance_;
    gpu::Gpu gpu_{instance_.devices().front()};
    ImFontAtlas fonts_;
    render::PanelTexture panel_{gpu_, {16, 16}, fonts_};
    render::Renderer renderer_;
    gpu::Image image_;
    render::StereoTarget target_;
};

} // namespace marionette
