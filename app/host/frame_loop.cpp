#include "app/host/frame_loop.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/signals.hpp"

#include <thread>

namespace marionette::host {
namespace {

constexpr std::chrono::milliseconds idle_pause{10};
constexpr double eyes_stale_s = 0.3; // After this long with no image for the headset, the window shows the orbit view.
constexpr int most_refusals_in_a_row = 90;
constexpr double explain_wait_after_s = 3;

/// A recording supplies its own setup, so that its replay looks the same.
formats::RecordingSetup choose_setup(const RunParts& parts, const Connection& connection) {
    if (parts.take && parts.take->is_sandbox_recording()) {
        return *parts.take->recording;
    }
    // The headset needs the panel at twice the resolution, which a software renderer cannot afford.
    const double desktop = parts.window != nullptr ? parts.window->state().content_scale : 1;
    const bool fine = connection.graphics && !connection.graphics->gpu.is_software();
    return {.panel_scale = fine ? std::max(desktop, 2.0) : desktop,
            .window = parts.window != nullptr,
            .mouse_is_user = parts.control != nullptr,
            .panel_in_room = !parts.simulated, // On the simulator, the window shows the panel.
            .profile =
                parts.sandbox.options().profile || !parts.take ? parts.sandbox.options().profile : parts.take->profile,
            .remeasures = true};
}

Extent camera_size(const HostOptions& options) {
    return options.camera_size.value_or(Extent{1280, 720});
}

} // namespace

FrameLoop::Live::Live(const Connection& connection, xr::TrackedUser& user)
    : runtime(connection.runtime), session(runtime, connection.graphics ? &*connection.graphics : nullptr),
      tracking(runtime, session, user) {}

FrameLoop::FrameLoop(const RunParts& parts, const Connection& first)
    : parts_(parts), setup_(choose_setup(parts, first)), view_{setup_.window, setup_.mouse_is_user, parts.options.view,
                                                               parts.options.timings},
      shell_(parts.sandbox, parts.scenes, view_, setup_, parts.recorder != nullptr ? &unrecorded_ : nullptr),
      room_panel_(setup_.panel_in_room) {
    constexpr std::size_t usual_items = 1024; // So that a burst of particles, say, allocates nothing.
    list_.items.reserve(usual_items);
    list_.joints.reserve(usual_items); // Nor does a figure that appears.
    parts.sandbox.user().set_remeasuring(setup_.remeasures);
    if (setup_.profile && !parts.sandbox.options().profile) {
        parts.sandbox.user().set_profile(*setup_.profile);
    }
    if (parts.window != nullptr) {
        desktop_.emplace(parts.sandbox, shell_.panel(), view_);
    }
    if (parts.options.camera != CameraAngle::eyes && parts.captures.wanted()) {
        camera_.emplace(parts.options.camera, camera_size(parts.options).aspect());
    }
    if (parts.recorder != nullptr) {
        parts.recorder->begin(setup_);
    }
    if (parts.control != nullptr) { // As a command, so that a recording has it, and its replay gives the same prompts.
        shell_.handle({.type = formats::UiEvent::Type::command, .command = {"by_mouse", true}});
    }
}

void FrameLoop::run(const Connection& connection, const std::stop_token& stop) {
    stats_.hardware.note_connection(connection.runtime, connection.graphics ? &*connection.graphics : nullptr);
    Live live(connection, user_);
    live_ = &live;
    window_layout_ = nullptr;
    shell_.panel().set_painted(false); // A new session has a new texture.
    if (connection.graphics && !parts_.options.no_render) {
        const gpu::Gpu& gpu = connection.graphics->gpu;
        stats_.eye_size = choose_eye_size(live.runtime, gpu, parts_.options.eye_size);
        live.visuals.emplace(gpu, live.session, parts_.meshes, shell_.panel(),
                             VisualsSetup{stats_.eye_size, setup_.panel_scale, parts_.window,
                                          parts_.captures.wanted() && !camera_, parts_.simulated,
                                          camera_ ? std::optional(camera_size(parts_.options)) : std::nullopt});
    }
    try {
        run_frames(stop);
    } catch (...) {
        keep_last_frame();
        throw;
    }
    keep_last_frame();
    save_unsaved(); // Before the session is closed, which can hang.
}

void FrameLoop::save_unsaved() const {
    parts_.sandbox.scene().save_unsaved();
    parts_.sandbox.recorder().finish();
    parts_.scenes.setup().saver->wait();
}

void FrameLoop::run_frames(const std::stop_token& stop) {
    xr::Session& session = live_->session;
    since_start_.lap();
    since_eyes_.lap();
    timing::FrameMeter meter;
    for (session.poll_events(); !session.finished(); session.poll_events()) {
        if (stop.stop_requested() || wants_to_end()) {
            ending_ = true;
            session.request_exit();
        }
        const timing::FrameCost last_cost = meter.lap();
        shell_.take_loaded_scene(/*after_upload=*/std::exchange(drew_, false));
        if (session.running()) {
            run_frame_or_drop_it(last_cost);
        } else {
            finish_last_frame(last_cost);
            run_idle_frame();
        }
        explain_waiting();
    }
}

/// The title says it too, as someone who started the program from an icon has no terminal.
void FrameLoop::explain_waiting() {
    const bool is_waiting = stats_.frames == 0 && (is_waiting_ || since_start_.seconds() > explain_wait_after_s);
    if (std::exchange(is_waiting_, is_waiting) == is_waiting) {
        return;
    }
    const std::string advice = live_->runtime.name() + ": put the headset on, and close any menu in it";
    if (is_waiting) {
        platform::log_line("Waiting for " + advice + '.');
    }
    if (parts_.window != nullptr) {
        parts_.window->set_settings({.title = is_waiting ? "Marionette - waiting for " + advice : ""});
    }
}

/// A turn of the loop counts as a frame only if the sandbox stepped in it.
void FrameLoop::finish_last_frame(timing::FrameCost cost) {
    if (live_->visuals) {
        live_->visuals->finish_last_frame();
        cost.gpu = live_->visuals->take_gpu_times();
    }
    if (std::exchange(frames_accounted_, stats_.frames) == stats_.frames) {
        return;
    }
    timings_.add(cost);
    if (parts_.watcher) {
        const timing::InStage stage(timing::CpuStage::files);
        parts_.watcher(cost, parts_.sandbox);
    }
}

bool FrameLoop::wants_to_end() const {
    return platform::interrupted() || (parts_.options.is_done && parts_.options.is_done()) ||
           (parts_.options.frames && std::cmp_greater_equal(stats_.frames, *parts_.options.frames)) ||
           (desktop_ && (desktop_->quit_requested() || parts_.window->state().close_requests > 0));
}

/// A refusal that lasts is treated as a loss, so that the run connects again.
void FrameLoop::run_frame_or_drop_it(const timing::FrameCost& last_cost) try {
    run_frame(last_cost);
    live_->refusals_in_a_row = 0;
} catch (const xr::Refused& refusal) {
    if (++live_->refusals_in_a_row > most_refusals_in_a_row) {
        throw xr::Lost(refusal.what());
    }
    xr::warn_once(refusal, "that frame is dropped");
}

void FrameLoop::run_frame(const timing::FrameCost& last_cost) {
    serve_desktop();
    const xr::Frame frame = live_->session.begin_frame();
    finish_last_frame(last_cost); // Only now, as the GPU has usually done so while the runtime kept us waiting.
    const XrCompositionLayerProjection* layer = nullptr;
    if (!ending_) {
        if (const Input* input = live_->session.visible() ? live_->tracking.read(frame) : nullptr) {
            stats_.hardware.note_devices(live_->tracking, *input);
            step(*input);
            stepped_for_ = frame.display_time;
            since_step_.lap();
        } else {
            step_unseen(parts_.take ? 1e-9 * static_cast<double>(frame.display_time - stepped_for_)
                                    : since_step_.seconds());
        }
        const std::optional<xr::Eyes> eyes =
            live_->visuals && frame.should_render ? live_->tracking.locate_eyes(frame) : std::nullopt;
        layer = draw(eyes ? &*eyes : nullptr);
    }
    live_->session.end_frame(frame, layer);
    if (layer != nullptr && live_->visuals && stats_.frames > 0) {
        const timing::InStage stage(timing::CpuStage::files);
        parts_.captures.add_frame(*live_->visuals, time_);
    }
    draw_window();
}

void FrameLoop::step_unseen(double seconds) {
    if (stats_.frames > 0 && seconds > 0) {
        parts_.sandbox.scene().step_unseen(seconds);
        if (parts_.joints != nullptr) {
            parts_.joints->send(time_ + seconds, parts_.sandbox.scene());
        }
    }
    if (desktop_) {
        update_panel(std::chrono::duration<double>(idle_pause).count());
    }
}

void FrameLoop::run_idle_frame() {
    serve_desktop();
    step_unseen(parts_.take ? 0 : since_step_.seconds()); // A take's clock skips to the end of the pause.
    if (desktop_) {
        draw(nullptr);
        draw_window();
    }
    std::this_thread::sleep_for(idle_pause);
}

void FrameLoop::serve_desktop() {
    if (!desktop_) {
        return;
    }
    parts_.window->take_events(events_);
    for (const formats::UiEvent& event : desktop_->step(events_, since_desktop_.lap())) {
        shell_.handle(event);
    }
    if (parts_.control != nullptr) {
        parts_.control->send(desktop_->control());
    }
}

void FrameLoop::step(const Input& sensed) {
    const double dt = sensed.time - std::exchange(time_, sensed.time);
    play_ui_events(sensed.time);
    const Input& input = parts_.sandbox.track(sensed, dt);
    const std::optional<formats::PerformerPose> performer =
        parts_.take ? parts_.take->performer_at(input.time) : std::nullopt;
    if (parts_.recorder != nullptr) {
        const timing::InStage stage(timing::CpuStage::files);
        parts_.recorder->add(input, std::exchange(unrecorded_, {}), performer);
    }
    const timing::InStage stepping(timing::CpuStage::step);
    parts_.sandbox.step();
    if (performer) {
        performer_.step(input.time, *performer, parts_.sandbox.user().figure());
        view_.performer = &performer_;
    }
    if (parts_.joints != nullptr) {
        const timing::InStage stage(timing::CpuStage::files);
        parts_.joints->send(input.time, parts_.sandbox.scene());
    }
    if (parts_.trace != nullptr) {
        const timing::InStage stage(timing::CpuStage::files);
        parts_.trace->add(stats_.frames, live_->runtime.name(), parts_.sandbox, view_.performer);
    }
    if (parts_.vmc != nullptr) {
        const timing::InStage stage(timing::CpuStage::files);
        const figure::Figure& figure = parts_.sandbox.user().figure();
        parts_.vmc->send(input.time, figure.joints(), figure.moment().fingers);
    }
    if (camera_ && live_->visuals) {
        camera_->step(parts_.sandbox.user().figure(), parts_.meshes, dt);
        live_->visuals->aim_camera(camera_->camera());
    }
    play_sounds();
    room_panel_.step(input, parts_.sandbox, shell_.panel());
    parts_.sandbox.set_hand_on_panel(room_panel_.pressing_hand());
    if (live_->visuals || room_panel_.open()) {
        update_panel(dt);
    }
    if (stats_.frames++ == 0) {
        since_first_frame_.lap();
    }
    stats_.seconds = since_first_frame_.seconds();
    live_->tracking.vibrate(parts_.sandbox.feedback().haptics); // Last, as it may find that the session is lost.
}

void FrameLoop::play_sounds() {
    const bool someone_listens = parts_.window != nullptr || !parts_.simulated;
    const std::span recipes = parts_.sandbox.scene().traits.sounds;
    if (someone_listens && !recipes.empty()) {
        speaker_.use(recipes);
        if (parts_.take) { // It waits, so that every sound of the take is heard.
            const timing::InStage stage(timing::CpuStage::waiting);
            speaker_.wait();
        }
    }
    speaker_.play(parts_.sandbox.user().input().head, parts_.sandbox.feedback().sounds);
}

void FrameLoop::play_ui_events(double time) {
    if (!parts_.take) {
        return;
    }
    const std::span due = formats::keys_due(parts_.take->desk, time, next_ui_events_);
    for (const auto& line : due) {
        for (const formats::UiEvent& event : line.value) {
            shell_.handle(event);
        }
    }
    if (due.empty() && parts_.take->is_sandbox_recording()) {
        shell_.handle(
            {.type = formats::UiEvent::Type::pointer}); // Version 1 left out a pointer that was off the panel.
    }
}

void FrameLoop::update_panel(double dt) {
    // A mouse left lying on the panel does not lock the person in the headset out.
    const bool mouse = desktop_ && (desktop_->pointer().pressed || !room_panel_.pointer().position);
    sandbox::PanelPointer pointer = mouse ? desktop_->pointer() : room_panel_.pointer();
    // A recording supplies the commands, so the hands that it replays must not press the controls a second time.
    pointer.pressed = pointer.pressed && !(parts_.take && parts_.take->is_sandbox_recording());
    const timing::InStage stage(timing::CpuStage::panel);
    shell_.update_panel(pointer, timings_, dt);
}

const XrCompositionLayerProjection* FrameLoop::draw(const xr::Eyes* eyes) {
    if (!live_->visuals) {
        return nullptr;
    }
    if (eyes != nullptr) {
        since_eyes_.lap();
    }
    if (desktop_ && live_->visuals->window_wants_picture() &&
        (eyes != nullptr || since_eyes_.seconds() > eyes_stale_s)) {
        if (const window::WindowState window = parts_.window->state(); !window.size.empty()) {
            window_layout_ =
                &desktop_->lay_out(window.size, window.content_scale, eyes != nullptr ? &eyes->cameras : nullptr,
                                   live_->visuals->eye_size(), parts_.sandbox.user().input().head.position);
        }
    }
    if (eyes == nullptr && window_layout_ == nullptr) {
        return nullptr;
    }
    const timing::InStage listing(timing::CpuStage::list);
    list_.clear();
    parts_.sandbox.draw(list_, shell_.panel().prompt_area());
    if (view_.performer != nullptr && view_.show_performer) {
        performer_.draw(parts_.sandbox.shapes(), list_);
    }
    room_panel_.draw(parts_.sandbox.shapes(), list_);
    const timing::InStage recording(timing::CpuStage::record);
    drew_ = true;
    const auto* layer = live_->visuals->draw(list_, eyes, window_layout_, view_.timings || parts_.watcher);
    shell_.panel().set_painted(true);
    return layer;
}

void FrameLoop::draw_window() {
    if (const MirrorLayout* layout = std::exchange(window_layout_, nullptr); layout != nullptr && live_->visuals) {
        const timing::InStage stage(timing::CpuStage::record);
        live_->visuals->draw_window(*layout);
    }
}

void FrameLoop::keep_last_frame() {
    if (live_->visuals) {
        parts_.captures.keep_last_frame(*live_->visuals);
    }
}

} // namespace marionette::host
