#include "engine/simulator/session.hpp"

#include "engine/simulator/vulkan_setup.hpp"

namespace marionette::simulator {
namespace {

void enter(Session& session, XrSessionState state) {
    session.state = state;
    session.events.emplace_back(XrEventDataSessionStateChanged{
        XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, nullptr, session.handle<XrSession>(), state, session.timeline.now()});
}

/// READY, SYNCHRONIZED, VISIBLE and FOCUSED are numbered in that order, and none may be skipped.
void step_to(Session& session, XrSessionState goal) {
    while (session.state != goal) {
        enter(session, static_cast<XrSessionState>(session.state + (session.state < goal ? 1 : -1)));
    }
}

void stop(Session& session) {
    if (session.state != XR_SESSION_STATE_STOPPING) {
        step_to(session, XR_SESSION_STATE_SYNCHRONIZED);
        enter(session, XR_SESSION_STATE_STOPPING);
    }
}

XrResult xrCreateSession(XrInstance handle, const XrSessionCreateInfo* create_info, XrSession* created) {
    auto& instance = find<Instance>(handle);
    const auto& info = checked(create_info, XR_TYPE_SESSION_CREATE_INFO);
    XrSession& session = checked(created);
    require(info.createFlags == 0);
    check_system(info.systemId);
    require(!instance.session, XR_ERROR_LIMIT_REACHED);
    const auto* binding =
        find_in_chain<const XrGraphicsBindingVulkanKHR>(info.next, XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR);
    std::unique_ptr<VulkanDevice> device;
    if (binding != nullptr && (instance.has_extension(vulkan_extension) || instance.has_extension(vulkan2_extension))) {
        require(instance.graphics_requirements_read, XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
        device = std::make_unique<VulkanDevice>(*binding);
    } else {
        require(instance.has_extension(headless_extension), XR_ERROR_GRAPHICS_DEVICE_INVALID);
    }
    instance.session = std::make_unique<Session>(instance, std::move(device));
    enter(*instance.session, XR_SESSION_STATE_IDLE);
    enter(*instance.session, XR_SESSION_STATE_READY);
    session = instance.session->handle<XrSession>();
    return XR_SUCCESS;
}

XrResult xrDestroySession(XrSession handle) {
    find<Session>(handle).instance.session.reset();
    return XR_SUCCESS;
}

XrResult xrBeginSession(XrSession handle, const XrSessionBeginInfo* begin_info) {
    auto& session = find<Session>(handle);
    const auto& info = checked(begin_info, XR_TYPE_SESSION_BEGIN_INFO);
    require(!session.running, XR_ERROR_SESSION_RUNNING);
    if (session.vulkan) {
        check_view_configuration(info.primaryViewConfigurationType);
    }
    require(session.announced_state == XR_SESSION_STATE_READY, XR_ERROR_SESSION_NOT_READY);
    session.running = true;
    session.frames = {};
    // A session with graphics moves on when its first frame arrives.
    if (!session.vulkan) {
        session.follow_timeline();
    }
    return XR_SUCCESS;
}

XrResult xrEndSession(XrSession handle) {
    Session& session = find_running(handle);
    require(session.announced_state == XR_SESSION_STATE_STOPPING, XR_ERROR_SESSION_NOT_STOPPING);
    session.running = false;
    frame_loop_changed.notify_all();
    enter(session, XR_SESSION_STATE_IDLE);
    const int frames_to_synchronise = session.vulkan ? 1 : 0;
    const bool returns = !session.exiting && session.timeline.skip_to_return(frames_to_synchronise);
    enter(session, returns ? XR_SESSION_STATE_READY : XR_SESSION_STATE_EXITING);
    return XR_SUCCESS;
}

XrResult xrRequestExitSession(XrSession handle) {
    find_running(handle).begin_exit();
    return XR_SUCCESS;
}

} // namespace

Session::Session(Instance& owner, std::unique_ptr<VulkanDevice> device)
    : instance(owner), timeline(*owner.settings.timeline),
      vulkan(std::move(device)), stage_from_local{.position = timeline.rig_at(timeline.now()).head.position} {}

Session::~Session() {
    frame_loop_changed.notify_all();
}

void Session::follow_timeline() {
    if (state == XR_SESSION_STATE_STOPPING) {
        return;
    }
    const Attention attention = timeline.cue_next_frame();
    if (attention == Attention::stopped) {
        stop(*this);
    } else {
        step_to(*this, attention == Attention::focused ? XR_SESSION_STATE_FOCUSED : XR_SESSION_STATE_VISIBLE);
    }
}

void Session::begin_exit() {
    exiting = true;
    stop(*this);
}

Session& find_running(XrSession handle) {
    auto& session = find<Session>(handle);
    require(session.running, XR_ERROR_SESSION_NOT_RUNNING);
    return session;
}

Commands session_commands() {
    return {SIMULATOR_COMMAND(xrCreateSession), SIMULATOR_COMMAND(xrDestroySession), SIMULATOR_COMMAND(xrBeginSession),
            SIMULATOR_COMMAND(xrEndSession), SIMULATOR_COMMAND(xrRequestExitSession)};
}

} // namespace marionette::simulator
