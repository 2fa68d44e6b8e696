#include "app/host/frame_loop.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"

#include <thread>

namespace marionette::host {
namespace {

constexpr std::chrono::milliseconds idle_pause{10};
constexpr double eyes_stale_s = 0.3; // After this long with no image for the headset, the window shows the orbit view.
constexpr double patience_s = 3;

/// A recording brings its own, since the layout decides what its pointer is on.
formats::RecordedPanel choose_panel_setup(const RunParts& parts, const Connection& connection) {
    if (parts.take && parts.take->recording) {
        return *parts.take->recording;
    }
    // It is drawn finer than the window shows it, for the headset, unless that would cost a software renderer.
    const double desktop = parts.window != nullptr ? parts.window->state().content_scale : 1;
    const bool fine = connection.graphics && !connection.graphics->gpu.is_software();
    return {.scale = fine ? std::max(desktop, 2.0) : desktop,
            .window = parts.window != nullptr,
            .mouse_is_user = parts.control != nullptr,
            .in_room = !parts.simulated, // At a desk, the window shows the panel already.
            .profile = parts.sandbox.options().profile};
}

} // namespace

FrameLoop::Live::Live(const Connection& connection, xr::TrackedUser& user)
    : runtime(connection.runtime), session(runtime, connection.graphics ? &*connection.graphics : nullptr),
      tracking(runtime, session, user) {}

FrameLoop::FrameLoop(const RunParts& parts, const Connection& first)
    : parts_(parts), panel_setup_(choose_panel_setup(parts, first)), panel_(panel_setup_.scale),
      room_panel_(panel_setup_.in_room), view_{.timings = parts.options.timings,
                                               .mouse_is_user = panel_setup_.mouse_is_user},
      shortcuts_(parts.sandbox) {
    constexpr std::size_t usual_items = 1024; // So that a burst of sparks, say, allocates nothing.
    list_.items.reserve(usual_items);
    if (panel_setup_.profile && !parts.options.profile) {
        parts.sandbox.set_profile(*panel_setup_.profile);
    }
    if (panel_setup_.window) {
        view_.mirror = parts.options.view;
    }
    if (parts.window != nullptr) {
        desktop_.emplace(parts.sandbox, panel_, view_);
    }
    if (parts.recorder != nullptr) {
        parts.recorder->begin(panel_setup_);
    }
}

void FrameLoop::run(const Connection& connection, const std::stop_token& stop) {
    Live live(connection, user_);
    live_ = &live;
    window_layout_ = nullptr;
    if (connection.graphics && !parts_.options.no_render) {
        const gpu::Gpu& gpu = connection.graphics->gpu;
        stats_.eye_size = choose_eye_size(live.runtime, gpu, parts_.options.eye_size);
        live.visuals.emplace(gpu, live.session, parts_.meshes, panel_,
                             VisualsSetup{stats_.eye_size, panel_setup_.scale, parts_.window, parts_.captures.wanted(),
                                          parts_.simulated});
    }
    try {
        run_frames(stop);
    } catch (const xr::Lost&) {
        keep_last_frame();
        throw;
    }
    keep_last_frame();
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
        if (live_->visuals) {
            live_->visuals->finish_last_frame();
        }
        account(meter.lap());
        if (session.running()) {
            run_frame();
        } else {
            run_idle_frame();
        }
        if (stats_.frames == 0 && since_start_.seconds() > patience_s && !std::exchange(said_waiting_, true)) {
            platform::log_line("Waiting for " + live_->runtime.name() +
                               ": put the headset on, and close any menu in it.");
        }
    }
}

/// A turn of the loop in which the sandbox did not step is no frame.
void FrameLoop::account(timing::FrameCost cost) {
    if (live_->visuals) {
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
    return platform::interrupted() ||
           (parts_.options.frames && std::cmp_greater_equal(stats_.frames, *parts_.options.frames)) ||
           (desktop_ && (desktop_->quit_requested() || parts_.window->state().close_requests > 0));
}

void FrameLoop::run_frame() {
    serve_desktop();
    const xr::Frame frame = live_->session.begin_frame();
    const XrCompositionLayerProjection* layer = nullptr;
    if (!ending_) {
        if (const Input* input = live_->session.visible() ? live_->tracking.read(frame) : nullptr) {
            step(*input);
        } else if (desktop_) {
            update_panel(std::chrono::duration<double>(idle_pause).count());
        }
        const std::optional<xr::Eyes> eyes =
            live_->visuals && frame.should_render ? live_->tracking.locate_eyes(frame) : std::nullopt;
        layer = draw(eyes ? &*eyes : nullptr);
    }
    live_->session.end_frame(frame, layer);
    if (layer != nullptr && live_->visuals && stats_.frames > 0) {
        const timing::InStage stage(timing::CpuStage::files);
        parts_.captures.add_frame(*live_->visuals, input_.time);
    }
    draw_window();
}

void FrameLoop::run_idle_frame() {
    if (desktop_) {
        serve_desktop();
        update_panel(std::chrono::duration<double>(idle_pause).count());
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
    for (const formats::DeskInput& input : desktop_->step(events_, since_desktop_.lap())) {
        apply(input, 0);
    }
    if (parts_.control != nullptr) {
        parts_.control->send(desktop_->control());
    }
}

void FrameLoop::step(const Input& input) {
    const double dt = input.time - input_.time;
    input_ = input;
    play_desk(input.time, dt);
    const std::optional<formats::PerformerArms> performer =
        parts_.take ? parts_.take->performer_at(input.time) : std::nullopt;
    if (parts_.recorder != nullptr) {
        const timing::InStage stage(timing::CpuStage::files);
        parts_.recorder->add(input, std::exchange(unrecorded_, {}), performer);
    }
    const timing::InStage stepping(timing::CpuStage::step);
    parts_.sandbox.step(input, dt);
    if (performer) {
        ghost_.step(input.time, *performer, parts_.sandbox.figure());
        view_.ghost = &ghost_;
    }
    if (parts_.trace != nullptr) {
        const timing::InStage stage(timing::CpuStage::files);
        parts_.trace->add(stats_.frames, live_->runtime.name(), input, parts_.sandbox, view_.ghost);
    }
    play_sounds();
    room_panel_.step(input, parts_.sandbox, panel_);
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
    if (!speaker_ && someone_listens && parts_.sandbox.options().scene == sandbox::SceneKind::duel) {
        speaker_.emplace();
    }
    if (speaker_) {
        speaker_->play(input_.head, parts_.sandbox.feedback().sounds);
    }
}

void FrameLoop::play_desk(double time, double dt) {
    if (!parts_.take) {
        return;
    }
    const std::span due = formats::keys_due(parts_.take->desk, time, next_desk_key_);
    for (const auto& key : due) {
        for (const formats::DeskInput& input : key.value) {
            apply(input, dt);
        }
    }
    if (due.empty() && parts_.take->recording) {
        apply({}, dt);
    }
}

void FrameLoop::apply(const formats::DeskInput& input, double dt) {
    // The panel has settled once it has had the same twice, so a long wait between frames need not pile up.
    const bool settled = input.type == formats::DeskInput::Type::pointer && unrecorded_.size() >= 2 &&
                         unrecorded_.back() == input && unrecorded_[unrecorded_.size() - 2] == input;
    if (parts_.recorder != nullptr && !settled) {
        unrecorded_.push_back(input);
    }
    if (input.type == formats::DeskInput::Type::pointer) {
        const timing::InStage stage(timing::CpuStage::panel);
        panel_.update({input.pointer, input.pressed}, timings_, dt, parts_.sandbox, view_);
    } else {
        shortcuts_.apply(input);
    }
}

void FrameLoop::update_panel(double dt) {
    if (parts_.take && parts_.take->recording) {
        return; // It has a pointer of its own.
    }
    // A mouse left lying on the panel does not lock the person in the headset out.
    const bool mouse = desktop_ && (desktop_->pointer().pressed || !room_panel_.pointer().position);
    const sandbox::PanelPointer& pointer = mouse ? desktop_->pointer() : room_panel_.pointer();
    apply({.pointer = pointer.position, .pressed = pointer.pressed}, dt);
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
                                   live_->visuals->eye_size(), input_.head.position);
        }
    }
    if (eyes == nullptr && window_layout_ == nullptr) {
        return nullptr;
    }
    const timing::InStage listing(timing::CpuStage::list);
    list_.clear();
    parts_.sandbox.draw(list_);
    if (view_.ghost != nullptr && view_.show_ghost) {
        ghost_.draw(parts_.sandbox.shapes(), list_);
    }
    room_panel_.draw(parts_.sandbox.shapes(), list_);
    const timing::InStage recording(timing::CpuStage::record);
    return live_->visuals->draw(list_, eyes, window_layout_, view_.timings || parts_.watcher);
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
