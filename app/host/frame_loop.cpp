#include "app/host/frame_loop.hpp"

#include "engine/core/log.hpp"
#include "engine/core/platform.hpp"
#include "engine/formats/png.hpp"

#include <thread>

namespace marionette {
namespace {

constexpr std::chrono::milliseconds idle_pause{10};
constexpr double eyes_stale_s = 0.3; // After this long with no image for the headset, the window shows the orbit view.
constexpr double patience_s = 3;

/// The panel is drawn finer than the window shows it, for the headset, unless that would cost a software renderer.
double choose_panel_scale(const RunParts& parts) {
    const double desktop = parts.window != nullptr ? parts.window->state().content_scale : 1;
    return parts.graphics != nullptr && !parts.graphics->gpu.is_software() ? std::max(desktop, 2.0) : desktop;
}

} // namespace

FrameLoop::FrameLoop(const RunParts& parts)
    : parts_(parts), session_(parts.runtime, parts.graphics), tracking_(parts.runtime, session_),
      panel_scale_(choose_panel_scale(parts)),
      panel_(panel_scale_, std::filesystem::path(parts.options.file.value_or("")).filename().string()),
      room_panel_(!parts.simulated), // At a desk, the window shows the panel already.
      view_{.mouse_is_user = parts.control != nullptr} {
    if (parts.window != nullptr) {
        view_.mirror = parts.options.view;
        desktop_.emplace(parts.sandbox, panel_, view_);
    }
    if (parts.graphics != nullptr && !parts.options.no_render) {
        const Gpu& gpu = parts.graphics->gpu;
        stats_.eye_size = choose_eye_size(parts.runtime, gpu, parts.options.eye_size);
        visuals_.emplace(
            gpu, session_, parts.meshes, panel_,
            VisualsSetup{stats_.eye_size, panel_scale_, parts.window, parts.screenshot != nullptr, parts.simulated});
    }
}

RunStats FrameLoop::run(const std::stop_token& stop) {
    since_start_.lap();
    since_eyes_.lap();
    for (session_.poll_events(); !session_.finished(); session_.poll_events()) {
        if (stop.stop_requested() || wants_to_end()) {
            ending_ = true;
            session_.request_exit();
        }
        if (visuals_) {
            visuals_->finish_last_frame();
        }
        if (session_.running()) {
            run_frame();
        } else {
            run_idle_frame();
        }
        if (stats_.frames == 0 && since_start_.seconds() > patience_s && !std::exchange(said_waiting_, true)) {
            log_line("Waiting for " + parts_.runtime.name() + ": put the headset on, and close any menu in it.");
        }
    }
    save_screenshot();
    return stats_;
}

bool FrameLoop::wants_to_end() const {
    return interrupted() || (parts_.options.frames && std::cmp_greater_equal(stats_.frames, *parts_.options.frames)) ||
           (desktop_ && (desktop_->quit_requested() || parts_.window->state().close_requested));
}

void FrameLoop::run_frame() {
    serve_desktop();
    const xr::Frame frame = session_.begin_frame();
    const XrCompositionLayerProjection* layer = nullptr;
    if (!ending_) {
        if (const Input* input = session_.visible() ? tracking_.read(frame) : nullptr) {
            step(*input);
        } else if (desktop_) {
            update_panel(std::chrono::duration<double>(idle_pause).count());
        }
        const std::optional<xr::Eyes> eyes =
            visuals_ && frame.should_render ? tracking_.locate_eyes(frame) : std::nullopt;
        layer = draw(eyes ? &*eyes : nullptr);
    }
    session_.end_frame(frame, layer);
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
    desktop_->step(events_, since_desktop_.lap());
    if (parts_.control != nullptr) {
        parts_.control->send(desktop_->rig());
    }
}

void FrameLoop::step(const Input& input) {
    const double dt = input.time - input_.time;
    input_ = input;
    const Stopwatch solving;
    parts_.sandbox.step(input, dt);
    timer_.add_frame(solving.seconds());
    tracking_.vibrate(parts_.sandbox.feedback().haptics);
    if (parts_.trace != nullptr) {
        parts_.trace->add(stats_.frames, parts_.runtime.name(), input, parts_.sandbox);
    }
    room_panel_.step(input, parts_.sandbox, panel_);
    if (visuals_ || room_panel_.open()) {
        update_panel(dt);
    }
    if (stats_.frames++ == 0) {
        since_first_frame_.lap();
    }
    stats_.seconds = since_first_frame_.seconds();
}

void FrameLoop::update_panel(double dt) {
    // A mouse left lying on the panel does not lock the person in the headset out.
    const bool mouse = desktop_ && (desktop_->pointer().pressed || !room_panel_.pointer().position);
    panel_.update(mouse ? desktop_->pointer() : room_panel_.pointer(), timer_.timings(), dt, parts_.sandbox, view_);
}

const XrCompositionLayerProjection* FrameLoop::draw(const xr::Eyes* eyes) {
    if (!visuals_) {
        return nullptr;
    }
    if (eyes != nullptr) {
        since_eyes_.lap();
    }
    if (desktop_ && visuals_->window_wants_picture() && (eyes != nullptr || since_eyes_.seconds() > eyes_stale_s)) {
        if (const WindowState window = parts_.window->state(); !window.size.empty()) {
            window_layout_ =
                &desktop_->lay_out(window.size, window.content_scale, eyes != nullptr ? &eyes->cameras : nullptr,
                                   visuals_->eye_size(), input_.head.position);
        }
    }
    if (eyes == nullptr && window_layout_ == nullptr) {
        return nullptr;
    }
    list_.clear();
    parts_.sandbox.draw(list_);
    room_panel_.draw(parts_.sandbox.shapes(), list_);
    return visuals_->draw(list_, eyes, window_layout_);
}

void FrameLoop::draw_window() {
    if (const MirrorLayout* layout = std::exchange(window_layout_, nullptr); layout != nullptr && visuals_) {
        visuals_->draw_window(*layout);
    }
}

void FrameLoop::save_screenshot() {
    if (parts_.screenshot == nullptr || !visuals_) {
        return;
    }
    const std::optional<Picture> picture = visuals_->screenshot();
    if (!picture) {
        throw Failure("no screenshot was written: the runtime never asked for an image");
    }
    parts_.screenshot->write(encode_png(*picture));
    parts_.screenshot->publish();
}

} // namespace marionette
