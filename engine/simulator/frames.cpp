// Between two frames come a driver's requests, and then the timeline's events. That step is taken in xrEndFrame. But in
// a pipelined loop, xrEndFrame races with the thread that polls events and waits for the next frame. Where runs must be
// repeatable, xrWaitFrame then takes it, as it is the one call that orders such a program's frames.

#include "engine/simulator/compositor.hpp"

namespace marionette::simulator {
namespace {

/// False if an announced loss has now happened.
bool step_past(Session& session, const EndedFrame& shown, XrTime display_time) {
    session.frames.unfinished.reset();
    if (session.world.driver) {
        session.world.driver->after_frame(session, shown);
    }
    if (session.loss == Loss::pending || session.instance.loss == Loss::pending) {
        (session.instance.loss == Loss::pending ? session.instance.loss : session.loss) = Loss::done;
        return false;
    }
    if (session.timeline.ends_by(display_time)) {
        session.begin_exit();
    } else {
        session.follow_timeline();
    }
    return true;
}

/// The frame may or may not have ended by now. The one before it has, so that is the one that a driver is shown.
void step_past_unfinished(Session& session, XrTime display_time) {
    const EndedFrame none{.trails = true};
    const EndedFrame* kept = session.compositor ? session.compositor->kept_before(display_time) : nullptr;
    step_past(session, kept != nullptr ? *kept : none, display_time);
    session.check_usable();
}

XrResult xrWaitFrame(XrSession handle, const XrFrameWaitInfo* info, XrFrameState* output) {
    find<Session>(handle);
    check_optional(info, XR_TYPE_FRAME_WAIT_INFO);
    XrFrameState& frame = checked(output, XR_TYPE_FRAME_STATE);

    // Another thread may end the session during these waits, so look it up again after each.
    frame_loop_changed.wait(runtime_mutex, [&] { return !find_running(handle).frames.waited; });
    if (const auto start = find_running(handle).timeline.schedule_frame()) {
        frame_loop_changed.wait_until(runtime_mutex, *start, [] { return false; });
    }
    Session& session = find_running(handle);
    if (session.frames.unfinished && !session.timeline.follows_real_time()) {
        step_past_unfinished(session, *session.frames.unfinished);
    }
    frame.predictedDisplayTime = session.timeline.start_frame();
    session.world.frame_start = std::chrono::steady_clock::now();
    if (session.world.recorder) {
        session.world.recorder->add_frame(session.timeline, frame.predictedDisplayTime);
    }
    frame.predictedDisplayPeriod = session.timeline.frame_period();
    frame.shouldRender =
        session.graphics && (session.state == XR_SESSION_STATE_VISIBLE || session.state == XR_SESSION_STATE_FOCUSED);
    session.frames.waited = session.frames.unfinished = frame.predictedDisplayTime;
    session.frames.waited_by = std::this_thread::get_id();
    if (session.bad_times_until && frame.predictedDisplayTime <= *session.bad_times_until) {
        frame.predictedDisplayTime = -frame.predictedDisplayTime;
    } else if (std::exchange(session.bad_times_until, std::nullopt)) {
        session.world.interrupted = session.loss != Loss::none || session.instance.loss != Loss::none;
    }
    return session.success();
}

XrResult xrBeginFrame(XrSession handle, const XrFrameBeginInfo* info) {
    Session& session = find_running(handle);
    FrameLoop& frames = session.frames;
    check_optional(info, XR_TYPE_FRAME_BEGIN_INFO);
    require(frames.waited.has_value(), XR_ERROR_CALL_ORDER_INVALID);
    const bool discards = frames.begun.has_value();
    frames.begun = std::exchange(frames.waited, std::nullopt);
    frame_loop_changed.notify_all();
    return discards ? XR_FRAME_DISCARDED : session.success();
}

XrResult xrEndFrame(XrSession handle, const XrFrameEndInfo* end_info) {
    Session& session = find_running(handle);
    const auto& info = checked(end_info, XR_TYPE_FRAME_END_INFO);
    FrameLoop& frames = session.frames;
    const XrTime display_time = checked(frames.begun, XR_ERROR_CALL_ORDER_INVALID);
    check_time(info.displayTime);
    const EndedFrame frame = checked_frame(session.instance, info);
    frames.begun.reset();
    if (session.compositor) {
        session.compositor->show(frame.layers, display_time);
    }
    frames.is_pipelined =
        frames.is_pipelined || frames.unfinished != display_time || frames.waited_by != std::this_thread::get_id();
    if (!frames.is_pipelined || session.timeline.follows_real_time()) {
        return step_past(session, frame, display_time) ? XR_SUCCESS : session.success();
    }
    if (session.compositor && session.world.driver) {
        session.compositor->keep(frame, display_time);
    }
    return session.success();
}

} // namespace

Commands frames_commands() {
    return {SIMULATOR_COMMAND(xrWaitFrame), SIMULATOR_COMMAND(xrBeginFrame), SIMULATOR_COMMAND(xrEndFrame)};
}

} // namespace marionette::simulator
