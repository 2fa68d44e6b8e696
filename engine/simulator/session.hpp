#pragma once

#include "engine/simulator/input.hpp"
#include "engine/simulator/instance.hpp"

#include <deque>
#include <variant>

namespace marionette::simulator {

struct VulkanDevice;

using Event = std::variant<XrEventDataSessionStateChanged, XrEventDataInteractionProfileChanged>;

/// The display times of the frames on their way through xrWaitFrame, xrBeginFrame and xrEndFrame.
struct FrameLoop {
    std::optional<XrTime> waited;
    std::optional<XrTime> begun;
};

struct Session : Object {
    /// With no device, the session is headless.
    Session(Instance& owner, std::unique_ptr<VulkanDevice> device);
    ~Session() override;

    /// Queues the events that bring the session to the state that the timeline has for the next frame.
    void follow_timeline();

    /// Queues the way down to STOPPING, with EXITING to follow.
    void begin_exit();

    Instance& instance;
    Timeline& timeline;
    std::unique_ptr<VulkanDevice> vulkan;
    Rigid stage_from_local;

    XrSessionState state = XR_SESSION_STATE_UNKNOWN;           ///< The last one queued.
    XrSessionState announced_state = XR_SESSION_STATE_UNKNOWN; ///< The last one polled.
    bool running = false;
    bool exiting = false;
    std::deque<Event> events;
    FrameLoop frames;
    SessionInput input;
    std::vector<std::unique_ptr<Object>> children; ///< Spaces and swapchains; last, so that they go first.
};

/// Refuses a session that is not between xrBeginSession and xrEndSession.
Session& find_running(XrSession handle);

} // namespace marionette::simulator
