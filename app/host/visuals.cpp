#include "app/host/visuals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace marionette {
namespace {

constexpr double software_pixels_per_eye = 1280 * 720;

} // namespace

Extent choose_eye_size(const xr::Runtime& runtime, const Gpu& gpu, std::optional<Extent> wanted) {
    const XrViewConfigurationView eye = runtime.eye_configuration();
    const glm::ivec2 largest(std::min(eye.maxImageRectWidth, gpu.limits().maxFramebufferWidth),
                             std::min(eye.maxImageRectHeight, gpu.limits().maxFramebufferHeight));
    if (wanted) {
        if (wanted->width > largest.x || wanted->height > largest.y) {
            throw Failure(fmt::format("--eye-size {}x{} is more than the {}x{} that {} allows on this GPU",
                                      wanted->width, wanted->height, largest.x, largest.y, runtime.name()));
        }
        return *wanted;
    }
    const glm::dvec2 recommended(eye.recommendedImageRectWidth, eye.recommendedImageRectHeight);
    const double scale =
        gpu.is_software() ? std::min(std::sqrt(software_pixels_per_eye / (recommended.x * recommended.y)), 1.0) : 1;
    const glm::ivec2 size = glm::min(glm::ivec2(glm::round(recommended * scale)), largest);
    return {size.x, size.y};
}

Visuals::Visuals(const Gpu& gpu, const xr::Session& session, const MeshLibrary& meshes, const Panel& panel,
                 const VisualsSetup& setup)
    : gpu_(gpu), panel_(panel), keep_eyes_(setup.keep_eyes),
      draw_only_what_shows_(gpu.is_software() && setup.simulated && setup.window != nullptr && !setup.keep_eyes),
      swapchain_(session, setup.eye_size),
      panel_texture_(gpu,
                     {static_cast<int>(std::lround(panel_canvas.x * setup.panel_scale)),
                      static_cast<int>(std::lround(panel_canvas.y * setup.panel_scale))},
                     panel.fonts()),
      renderer_(gpu, meshes, quality_for(gpu), panel_texture_),
      stereo_(gpu, renderer_, swapchain_.images(), setup.eye_size, swapchain_.format()), commands_(gpu) {
    if (setup.window != nullptr) {
        mirror_.emplace(gpu, renderer_, panel_texture_, swapchain_.format(), *setup.window);
    }
}

Visuals::~Visuals() {
    vkDeviceWaitIdle(gpu_);
}

void Visuals::finish_last_frame() {
    commands_.wait();
    if (mirror_) {
        mirror_->deliver();
    }
}

const XrCompositionLayerProjection* Visuals::draw(const DrawList& list, const xr::Eyes* eyes,
                                                  const MirrorLayout* window) {
    VkCommandBuffer commands = commands_.begin();
    if (const ImDrawData* panel = panel_.drawing()) {
        panel_texture_.record(commands, *panel);
    }
    renderer_.prepare(commands, list);
    if (eyes != nullptr) {
        const bool mirrored = window != nullptr && window->mode != MirrorMode::orbit;
        EyeAreas shown;
        for (const Pane& pane : mirrored ? window->panes() : std::span<const Pane>()) {
            shown[pane.eye] = pane.in_eye;
        }
        stereo_.draw(commands, swapchain_.acquire(), eyes->cameras, keep_eyes_ || mirrored,
                     draw_only_what_shows_ ? std::optional(shown) : std::nullopt);
    }
    commands_.submit();
    return eyes != nullptr ? &swapchain_.release(*eyes) : nullptr;
}

void Visuals::draw_window(const MirrorLayout& layout) {
    if (mirror_) {
        mirror_->draw(layout, stereo_.copy());
    }
}

} // namespace marionette
