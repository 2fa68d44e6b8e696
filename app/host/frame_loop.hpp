#pragma once

#include "app/host/captures.hpp"
#include "app/host/host_options.hpp"
#include "app/host/joint_stream.hpp"
#include "app/host/run_stats.hpp"
#include "app/host/trace.hpp"
#include "app/host/visuals.hpp"
#include "app/sandbox/desktop/desktop.hpp"
#include "app/sandbox/shell/room_panel.hpp"
#include "app/sandbox/shell/shell.hpp"
#include "engine/audio/background_speaker.hpp"
#include "engine/formats/take/take_writer.hpp"
#include "engine/osc/vmc_sender.hpp"
#include "engine/timing/frame_meter.hpp"

#include <stop_token>

namespace marionette::host {

/// What a run is made of. A pointer is null if the run has no such part.
struct RunParts {
    const HostOptions& options;
    sandbox::Sandbox& sandbox;
    sandbox::SceneLoader& scenes;
    const MeshLibrary& meshes;
    Captures& captures;
    bool simulated = false;
    std::shared_ptr<const formats::Take> take;
    window::WindowLink* window = nullptr;
    protocol::ControlSender* control = nullptr; ///< Mouse and keyboard steer the simulator through it.
    Trace* trace = nullptr;
    formats::TakeRecorder* recorder = nullptr;
    osc::VmcSender* vmc = nullptr;
    JointStream* joints = nullptr;
    FrameWatcher watcher; ///< May be empty.
};

/// An OpenXR runtime, and the Vulkan device that it made. After a loss, the run goes on with a new one.
struct Connection {
    explicit Connection(xr::Runtime its_runtime) : runtime(std::move(its_runtime)) {}

    xr::Runtime runtime;
    std::optional<xr::Graphics> graphics;
};

/// A run from start to end, over one session or several: input, step, draw, for each frame.
class FrameLoop {
public:
    FrameLoop(const RunParts& parts, const Connection& first);

    /// One session, until the runtime, the user, `--frames` or `stop` ends it. After an xr::Lost it may be run again.
    void run(const Connection& connection, const std::stop_token& stop);

    /// Saves what the user made in the scene, if that has not been done, and waits for the disk.
    void save_unsaved() const;

    [[nodiscard]] const RunStats& stats() const { return stats_; }
    [[nodiscard]] bool wants_to_end() const;

private:
    /// What lasts only as long as a session.
    struct Live {
        Live(const Connection& connection, xr::TrackedUser& user);

        const xr::Runtime& runtime;
        xr::Session session;
        xr::Tracking tracking;
        std::optional<Visuals> visuals;
        int refusals_in_a_row = 0;
    };

    void run_frames(const std::stop_token& stop);
    void explain_waiting();
    void finish_last_frame(timing::FrameCost cost);
    void run_frame_or_drop_it(const timing::FrameCost& last_cost);
    void run_frame(const timing::FrameCost& last_cost);
    void run_idle_frame();
    /// `seconds` are since the last step.
    void step_unseen(double seconds);
    void serve_desktop();
    void step(const Input& sensed);
    void play_sounds();
    void play_ui_events(double time);
    void update_panel(double dt);
    const XrCompositionLayerProjection* draw(const xr::Eyes* eyes);
    void draw_window();
    void keep_last_frame();

    RunParts parts_;
    formats::RecordingSetup setup_;
    sandbox::ViewSettings view_;
    sandbox::Shell shell_;
    sandbox::RoomPanel room_panel_;
    std::optional<sandbox::Desktop> desktop_;
    sandbox::Performer performer_;
    audio::BackgroundSpeaker speaker_; ///< With the sounds of the last scene that had any.
    xr::TrackedUser user_;
    Live* live_ = nullptr; ///< During `run`.

    std::vector<WindowEvent> events_;
    std::vector<Command> unrecorded_; ///< Since the last step.
    std::size_t next_ui_events_ = 0;
    std::optional<FollowCamera> camera_;
    DrawList list_;
    const MirrorLayout* window_layout_ = nullptr; ///< Set between drawing the eyes and the window, if it is due.
    double time_ = 0;                             ///< Of the last step.
    bool drew_ = false;                           ///< In this turn of the loop. If not, nothing is being uploaded.
    bool ending_ = false;
    bool is_waiting_ = false; ///< The first frame is late, and the user has been told why.
    RunStats stats_;
    sandbox::Timings timings_;
    std::size_t frames_accounted_ = 0;
    platform::Stopwatch since_first_frame_;
    platform::Stopwatch since_start_;
    platform::Stopwatch since_desktop_;
    platform::Stopwatch since_step_;
    XrTime stepped_for_ = 0; ///< The display time of the last step.
    platform::Stopwatch since_eyes_;
};

} // namespace marionette::host
