#pragma once

#include "app/host/frame_timer.hpp"
#include "app/host/run_options.hpp"
#include "app/host/trace.hpp"
#include "app/host/visuals.hpp"
#include "app/sandbox/desktop/desktop.hpp"
#include "app/sandbox/panel/room_panel.hpp"
#include "engine/core/control_channel.hpp"

#include <stop_token>

namespace marionette {

/// What a run is made of. The pointers are null for what it does without.
struct RunParts {
    const RunOptions& options;
    Sandbox& sandbox;
    const MeshLibrary& meshes;
    const xr::Runtime& runtime;
    bool simulated = false;
    const xr::Graphics* graphics = nullptr;
    WindowLink* window = nullptr;
    const ControlSender* control = nullptr; ///< Mouse and keyboard steer the simulator through it.
    Trace* trace = nullptr;
    OutputFile* screenshot = nullptr;
};

struct RunStats {
    std::size_t frames = 0;
    double seconds = 0; ///< From the first frame to the last.
    Extent eye_size;
};

/// One session from start to end: input, step, draw, for each frame.
class FrameLoop {
public:
    explicit FrameLoop(const RunParts& parts);

    /// Until the runtime, the user, `--frames` or `stop` ends it.
    RunStats run(const std::stop_token& stop);

private:
    [[nodiscard]] bool wants_to_end() const;
    void run_frame();
    void run_idle_frame();
    void serve_desktop();
    void step(const Input& input);
    void update_panel(double dt);
    const XrCompositionLayerProjection* draw(const xr::Eyes* eyes);
    void draw_window();
    void save_screenshot();

    RunParts parts_;
    xr::Session session_;
    xr::Tracking tracking_;
    double panel_scale_;
    Panel panel_;
    RoomPanel room_panel_;
    ViewSettings view_;
    std::optional<Desktop> desktop_;
    std::optional<Visuals> visuals_;

    std::vector<WindowEvent> events_;
    DrawList list_;
    const MirrorLayout* window_layout_ = nullptr; ///< Set between drawing the eyes and the window, if it is due.
    Input input_;
    bool ending_ = false;
    bool said_waiting_ = false;
    RunStats stats_;
    FrameTimer timer_;
    Stopwatch since_first_frame_;
    Stopwatch since_start_;
    Stopwatch since_desktop_;
    Stopwatch since_eyes_;
};

} // namespace marionette
