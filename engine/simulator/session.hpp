#pragma once

#include "engine/simulator/input.hpp"
#include "engine/simulator/instance.hpp"

#include <thread>

namespace marionette::simulator {

class Compositor;
class Graphics;

/// The display times of the frames on their way through xrWaitFrame, xrBeginFrame and xrEndFrame.
struct FrameLoop {
    std::optional<XrTime> waited;
    std::optional<XrTime> begun;
    std::thread::id waited_by;
    std::optional<XrTime> unfinished; ///< The latest frame, until the step from it to the next has been taken.
    bool is_pipelined = false; ///< A frame has ended on another thread than waited for it, or after the next's wait.
};

struct Session : Object {
    /// With no graphics, the session is headless.
    Session(Instance& owner, std::unique_ptr<Graphics> its_graphics);
    ~Session() override;

    void check_usable() const override;

    /// What a command that has succeeded returns.
    [[nodiscard]] XrResult success() const { return loss == Loss::none ? XR_SUCCESS : XR_SESSION_LOSS_PENDING; }

    /// Queues the events that the timeline has for the next frame.
    void follow_timeline();

    /// Queues an event if the display's rate is not the one that the program last heard of.
    void announce_refresh_rate();

    /// Queues the state changes down to STOPPING. EXITING follows xrEndSession.
    void begin_exit();

    Instance& instance;
    World& world;
    Timeline& timeline;
    std::unique_ptr<Graphics> graphics;
    std::unique_ptr<Compositor> compositor; ///< Only if someone may ask for a picture.

    XrSessionState state = XR_SESSION_STATE_UNKNOWN;           ///< The last one queued.
    XrSessionState announced_state = XR_SESSION_STATE_UNKNOWN; ///< The last one polled.
    bool running = false;
    bool exiting = false;
    std::optional<bool> announced_presence;
    float announced_rate;
    std::optional<XrTime> bad_times_until; ///< Frames up to this time report a negative one.
    Loss loss = Loss::none;
    FrameLoop frames;
    SessionInput input;
    std::vector<std::unique_ptr<Object>> children; ///< Declared last, so that they are destroyed first.
};

/// A space, a swapchain or a hand tracker.
struct SessionChild : Object {
    explicit SessionChild(Session& owner) : session(owner) {}
    void check_usable() const override { session.check_usable(); }

    Session& session;
};

template <typename Child, typename Handle>
XrResult destroy_child(Handle handle) {
    const auto& child = find_even_if_lost<Child>(handle);
    return destroy(child.session.children, child);
}

/// As the log spells it.
[[nodiscard]] std::string_view state_name(XrSessionState state);

/// Throws unless the session is between xrBeginSession and xrEndSession.
Session& find_running(XrSession handle);

} // namespace marionette::simulator
