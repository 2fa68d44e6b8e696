#include "app/host/visuals.hpp"
#include "app/sandbox/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace marionette::host {
namespace {

constexpr double software_pixels_per_eye = 1280 * 720;

render::Visible visible_part(const Pane& pane, const MirrorLayout& window) {
    constexpr double corner_share = 0.015; // Of an overlay's width: enough to stay inside its rounded corners.
    const auto in_eye = [&](const glm::dvec2& pixel) {
        return pane.in_eye.corner +
               pane.in_eye.size * glm::clamp((pixel - pane.in_window.corner) / pane.in_window.size, 0.0, 1.0);
    };
    render::Visible visible{pane.in_eye};
    for (std::size_t i = 0; i < visible.holes.size(); ++i) { // The last overlay, the banner, is too small to matter.
        const Rect& cover = window.overlays[i].in_window;
        const double inset = 2 + corner_share * cover.size.x;
        const glm::dvec2 low = glm::ceil(in_eye(cover.corner + inset));
        visible.holes.at(i) = {low, glm::floor(in_eye(cover.corner + cover.size - inset)) - low};
    }
    return visible;
}

} // namespace

Extent choose_eye_size(const xr::Runtime& runtime, const gpu::Gpu& gpu, std::optional<Extent> wanted) {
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

Visuals::Visuals(const gpu::Gpu& gpu, xr::Session& session, const MeshLibrary& meshes, const sandbox::Panel& panel,
                 const VisualsSetup& setup)
    : gpu_(gpu), panel_(panel), session_(session), simulated_(setup.simulated), keep_eyes_(setup.keep_eyes),
      draw_only_what_shows_(gpu.is_software() && setup.simulated && setup.window != nullptr && !setup.keep_eyes),
      layer_(session, setup.eye_size, render::StereoTarget::depth_format),
      panel_texture_(gpu,
                     {static_cast<int>(std::lround(sandbox::panel_canvas.x * setup.panel_scale)),
                      static_cast<int>(std::lround(sandbox::panel_canvas.y * setup.panel_scale))},
                     panel.fonts()),
      renderer_(gpu, meshes, render::quality_for(gpu), panel_texture_),
      stereo_(gpu, renderer_, layer_.images(), setup.eye_size, layer_.format(), layer_.depth_images()), timer_(gpu),
      commands_(gpu) {
    if (setup.window != nullptr) {
        mirror_.emplace(gpu, renderer_, panel_texture_, layer_.format(), *setup.window);
    }
    if (setup.camera_size) {
        camera_.emplace(gpu, renderer_, *setup.camera_size);
    }
    // A software renderer compiles a pipeline only when it first draws, so there this would just delay the start.
    if (!gpu.is_software() || !simulated_) {
        stereo_.warm_up();
        if (mirror_) {
            mirror_->warm_up();
        }
        if (camera_) {
            camera_->warm_up();
        }
    }
}

Visuals::~Visuals() {
    vkDeviceWaitIdle(gpu_);
}

void Visuals::finish_last_frame() {
    commands_.wait();
    if (mirror_) {
        mirror_->deliver(/*wait=*/simulated_); // There, the window is all that anyone sees.
    }
}

const XrCompositionLayerProjection* Visuals::draw(const DrawList& list, const xr::Eyes* eyes,
                                                  const MirrorLayout* window, bool timed) {
    VkCommandBuffer commands = commands_.begin();
    if (timed) {
        timer_.begin(commands);
    }
    if (const ImDrawData* panel = panel_.drawing()) {
        panel_texture_.record(commands, *panel);
    }
    timer_.end(commands, timing::GpuStage::panel);
    renderer_.prepare(commands, list, &timer_);
    timer_.end(commands, timing::GpuStage::shadow);
    if (eyes != nullptr) {
        const bool mirrored = window != nullptr && window->mode != MirrorMode::orbit;
        render::EyeAreas copied = keep_eyes_ ? stereo_.whole_eyes() : render::EyeAreas();
        for (const Pane& pane : mirrored && !keep_eyes_ ? window->panes() : std::span<const Pane>()) {
            copied[pane.eye] = visible_part(pane, *window);
        }
        if (std::optional hidden = session_.take_hidden_areas()) {
            stereo_.set_hidden_areas(std::move(*hidden));
        }
        const auto [image, depth] = layer_.acquire();
        stereo_.draw(commands, {image, depth}, eyes->cameras, copied, draw_only_what_shows_);
    }
    timer_.end(commands, timing::GpuStage::eyes);
    if (eyes != nullptr && camera_) {
        camera_->draw(commands, camera_pose_);
    }
    commands_.submit();
    return eyes != nullptr ? &layer_.release(*eyes) : nullptr;
}

void Visuals::draw_window(const MirrorLayout& layout) {
    if (mirror_) {
        mirror_->draw(layout, stereo_.copy());
    }
}

} // namespace marionette::host
