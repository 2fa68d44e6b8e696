#pragma once

#include "app/sandbox/shell/panel.hpp"
#include "engine/render/camera_target.hpp"
#include "engine/render/stereo_target.hpp"
#include "engine/window/mirror.hpp"
#include "engine/xr/projection_layer.hpp"

namespace marionette::host {

/// The size that the runtime recommends, made smaller for a software renderer; or `wanted`, if the runtime allows it.
[[nodiscard]] Extent choose_eye_size(const xr::Runtime& runtime, const gpu::Gpu& gpu, std::optional<Extent> wanted);

struct VisualsSetup {
    Extent eye_size;
    double panel_scale = 1; ///< Pixels for each point.
    window::WindowLink* window = nullptr;
    bool keep_eyes = false;            ///< For a screenshot.
    bool simulated = false;            ///< Nobody wears the headset.
    std::optional<Extent> camera_size; ///< With it, a third-person camera is filmed in place of the eyes.
};

/// All of a run's drawing: the headset's images, the window's, and the screenshot.
class Visuals {
public:
    Visuals(const gpu::Gpu& gpu, xr::Session& session, const MeshLibrary& meshes, const sandbox::Panel& panel,
            const VisualsSetup& setup);
    ~Visuals();
    Visuals(const Visuals&) = delete;
    Visuals& operator=(const Visuals&) = delete;

    /// Waits for the GPU, and hands the window its picture if that is ready. Do this before reading input, so that
    /// input is fresh.
    void finish_last_frame();

    /// Seconds by GpuStage, of the frame that has just finished, if it was timed.
    [[nodiscard]] auto take_gpu_times() { return timer_.take_times(); }

    /// Whether drawing the window now would be of use.
    [[nodiscard]] bool window_wants_picture() const { return mirror_ && mirror_->wants_picture(); }

    /// Says where the third-person camera is, for the next `draw`.
    void aim_camera(const Camera& camera) { camera_pose_ = camera; }

    /// Draws the eyes, if any, and gives the layer that shows them. Pass the same `window` to `draw_window` next.
    const XrCompositionLayerProjection* draw(const DrawList& list, const xr::Eyes* eyes, const MirrorLayout* window,
                                             bool timed);
    void draw_window(const MirrorLayout& layout);

    /// Both eyes from the last frame that had any, or the third-person camera's picture of it.
    [[nodiscard]] std::optional<Picture> screenshot() { return camera_ ? camera_->read() : stereo_.read_copy(); }
    /// The same on the GPU, with a layer for each eye or camera; null if there is none yet.
    [[nodiscard]] const gpu::Image* filmed() const { return camera_ ? camera_->image() : stereo_.copy(); }
    [[nodiscard]] const gpu::Gpu& gpu() const { return gpu_; }

    [[nodiscard]] Extent eye_size() const { return layer_.size(); }

private:
    const gpu::Gpu& gpu_;
    const sandbox::Panel& panel_;
    xr::Session& session_;
    bool simulated_;
    bool keep_eyes_;
    bool draw_only_what_shows_; ///< A software renderer has no time for simulated pixels that nobody sees.
    xr::ProjectionLayer layer_;
    render::PanelTexture panel_texture_;
    render::Renderer renderer_;
    render::StereoTarget stereo_;
    std::optional<window::Mirror> mirror_;
    std::optional<render::CameraTarget> camera_;
    Camera camera_pose_;
    gpu::GpuTimer timer_;
    gpu::Commands commands_;
};

} // namespace marionette::host
