#include "engine/simulator/compositor.hpp"

namespace marionette::simulator {
namespace {

/// Under a driver, a program's threads may not overlap two frames: which of them saw a request would be a race.
bool may_start_frame(const Session& session) {
    const FrameLoop& frames = session.frames;
    return !frames.waited && !(session.world.driver && frames.begun && frames.begun_by != std::this_thread::get_id());
}

XrResult xrWaitFrame(XrSession handle, const XrFrameWaitInfo* info, XrFrameState* output) {
    find<Session>(handle);
    check_optional(info, XR_TYPE_FRAME_WAIT_INFO);
    XrFrameState& frame = checked(output, XR_TYPE_FRAME_STATE);

    // Another thread may end the session during these waits, so look it up again after each.
    frame_loop_changed.wait(runtime_mutex, [&] { return may_start_frame(find_running(handle)); });
    if (const auto start = find_running(handle).timeline.schedule_frame()) {
        frame_loop_changed.wait_until(runtime_mutex, *start, [] { return false; });
    }
    Session& session = find_running(handle);
    frame.predictedDisplayTime = session.timeline.start_frame();
    session.world.frame_start = std::chrono::steady_clock::now();
    if (session.world.recorder) {
        session.world.recorder->add_frame(session.timeline, frame.predictedDisplayTime);
    }
    frame.predictedDisplayPeriod = session.timeline.frame_period();
    frame.shouldRender =
        session.graphics && (session.state == XR_SESSION_STATE_VISIBLE || session.state == XR_SESSION_STATE_FOCUSED);
    session.frames.waited = frame.predictedDisplayTime;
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
    frames.begun_by = std::this_thread::get_id();
    frame_loop_changed.notify_all();
    return discards ? XR_FRAME_DISCARDED : session.success();
}

XrResult xrEndFrame(XrSession handle, const XrFrameEndInfo* end_info) {
    Session& session = find_running(handle);
    const auto& info = checked(end_info, XR_TYPE_FRAME_END_INFO);
    const XrTime display_time = checked(session.frames.begun, XR_ERROR_CALL_ORDER_INVALID);
    check_time(info.displayTime);
    const EndedFrame frame = checked_frame(session.instance, info);
    session.frames.begun.reset();
    if (session.compositor) {
        session.compositor->show(frame.layers, display_time);
    }
    if (session.world.driver) {
        session.world.driver->after_frame(session, frame);
    }
    frame_loop_changed.notify_all();
    if (session.loss == Loss::pending || session.instance.loss == Loss::pending) {
        (session.instance.loss == Loss::pending ? session.instance.loss : session.loss) = Loss::done;
        return session.success();
    }
    if (session.timeline.ends_by(display_time)) {
        session.begin_exit();
    } else {
        session.follow_timeline();
    }
    return XR_SUCCESS;
}

} // namespace

Commands frames_commands() {
    return {SIMULATOR_COMMAND(xrWaitFrame), SIMULATOR_COMMAND(xrBeginFrame), SIMULATOR_COMMAND(xrEndFrame)};
}

} // namespace marionette::simulator
