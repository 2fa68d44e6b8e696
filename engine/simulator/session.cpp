#include "engine/simulator/session.hpp"

#include "engine/simulator/compositor.hpp"
#include "engine/simulator/system_extensions.hpp"

#include <fmt/format.h>

#include <cmath>

namespace marionette::simulator {
namespace {

void enter(Session& session, XrSessionState state) {
    session.state = state;
    session.instance.events.emplace_back(XrEventDataSessionStateChanged{
        XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, nullptr, session.handle<XrSession>(), state, session.timeline.now()});
    session.world.note("state", fmt::format(R"("state": "{}")", state_name(state)));
}

/// READY, SYNCHRONIZED, VISIBLE and FOCUSED are numbered in that order, and none may be skipped.
void step_to(Session& session, XrSessionState goal) {
    while (session.state != goal) {
        enter(session, static_cast<XrSessionState>(session.state + (session.state < goal ? 1 : -1)));
    }
}

bool is_ending(const Session& session) {
    return session.state == XR_SESSION_STATE_STOPPING || session.state == XR_SESSION_STATE_LOSS_PENDING;
}

void stop(Session& session) {
    if (!is_ending(session)) {
        step_to(session, XR_SESSION_STATE_SYNCHRONIZED);
        enter(session, XR_SESSION_STATE_STOPPING);
    }
}

/// A program with graphics must poll a state change before acting on it. The conformance suite's headless one does not.
bool program_saw_state(const Session& session, XrSessionState state) {
    return (session.graphics ? session.announced_state : session.state) == state;
}

/// A session with graphics leaves READY only when its first frame ends.
int frames_to_synchronise(const Session& session) {
    return session.graphics ? 1 : 0;
}

void announce_move(Session& session, XrReferenceSpaceType space, XrTime time,
                   const std::optional<Rigid>& old_from_new) {
    session.instance.events.emplace_back(XrEventDataReferenceSpaceChangePending{
        XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING, nullptr, session.handle<XrSession>(), space, time,
        old_from_new.has_value(), to_xr(old_from_new.value_or(Rigid{}))});
}

/// Moves local space to the head, upright and with the head's heading.
void recentre(Session& session, XrTime time) {
    const Rigid head = session.timeline.rig_at(time).head;
    const Quat heading = glm::angleAxis(2 * std::atan2(head.orientation.y, head.orientation.w), Vec3{0, 1, 0});
    LocalOrigin& local = session.world.local;
    local = {local.after, {head.position, heading}, time};
    announce_move(session, XR_REFERENCE_SPACE_TYPE_LOCAL, time, inverse(local.before) * local.after);
    if (session.instance.meets(local_floor_needs)) {
        announce_move(session, XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT, time,
                      inverse(on_floor(local.before)) * on_floor(local.after));
    }
}

void announce_presence(Session& session, XrTime time) {
    const bool worn = session.timeline.conditions_at(time).worn;
    if (std::exchange(session.announced_presence, worn) != worn &&
        session.instance.has_extension(XR_EXT_USER_PRESENCE_EXTENSION_NAME)) {
        session.instance.events.emplace_back(XrEventDataUserPresenceChangedEXT{
            XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT, nullptr, session.handle<XrSession>(), worn});
    }
}

void apply_incident(Session& session, const protocol::Incident& fault, XrTime time) {
    using Kind = protocol::Incident::Kind;
    const Kind incident = fault.kind;
    if (incident == Kind::recentre) {
        recentre(session, time);
    } else if (incident == Kind::stage_moved && session.world.has_stage) {
        announce_move(session, XR_REFERENCE_SPACE_TYPE_STAGE, time, std::nullopt);
    } else if (incident == Kind::session_loss && session.loss == Loss::none) {
        session.world.interrupted = true;
        session.loss = Loss::pending;
        enter(session, XR_SESSION_STATE_LOSS_PENDING);
    } else if (incident == Kind::instance_loss) {
        session.world.interrupted = true;
        session.instance.loss = Loss::pending;
        session.instance.events.emplace_back(
            XrEventDataInstanceLossPending{XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING, nullptr, time});
    } else if (incident == Kind::bad_time) {
        session.bad_times_until = time + to_duration(fault.seconds);
        session.world.interrupted = true; // A program that gives up on this session goes on with the take in its next.
    } else if (incident == Kind::exit) {
        session.begin_exit();
    }
}

/// After a loss, a new session resumes the same world slightly later. Otherwise local space starts at the head.
void join_world(Session& session) {
    World& world = session.world;
    if (std::exchange(world.interrupted, false)) {
        session.timeline.skip_to_return(frames_to_synchronise(session));
    } else {
        world.local = {.after = {.position = session.timeline.rig_at(session.timeline.now()).head.position}};
    }
}

/// Null for a headless session.
std::unique_ptr<Graphics> checked_graphics(const Instance& instance, const XrSessionCreateInfo& info) {
    for (const auto bind : {bind_vulkan, bind_opengl, bind_system_graphics}) {
        if (std::unique_ptr<Graphics> graphics = bind(instance, info.next)) {
            return graphics;
        }
    }
    if (!instance.has_extension(XR_MND_HEADLESS_EXTENSION_NAME)) {
        refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID,
               "a session, and gives no binding for the graphics extension that it enabled, if any");
    }
    return nullptr;
}

XrResult xrCreateSession(XrInstance handle, const XrSessionCreateInfo* create_info, XrSession* created) {
    auto& instance = find<Instance>(handle);
    const auto& info = checked(create_info, XR_TYPE_SESSION_CREATE_INFO);
    XrSession& session = checked(created);
    require(info.createFlags == 0);
    check_system(info.systemId);
    require(!instance.session, XR_ERROR_LIMIT_REACHED);
    instance.session = std::make_unique<Session>(instance, checked_graphics(instance, info));
    join_world(*instance.session);
    enter(*instance.session, XR_SESSION_STATE_IDLE);
    enter(*instance.session, XR_SESSION_STATE_READY);
    session = instance.session->handle<XrSession>();
    return XR_SUCCESS;
}

XrResult xrDestroySession(XrSession handle) {
    find_even_if_lost<Session>(handle).instance.session.reset();
    return XR_SUCCESS;
}

XrResult xrBeginSession(XrSession handle, const XrSessionBeginInfo* begin_info) {
    auto& session = find<Session>(handle);
    const auto& info = checked(begin_info, XR_TYPE_SESSION_BEGIN_INFO);
    require(!session.running, XR_ERROR_SESSION_RUNNING);
    if (session.graphics || info.primaryViewConfigurationType != 0) {
        check_view_configuration(info.primaryViewConfigurationType);
    }
    require(program_saw_state(session, XR_SESSION_STATE_READY), XR_ERROR_SESSION_NOT_READY);
    session.running = true;
    session.frames = {};
    if (session.compositor) {
        session.compositor->forget_kept();
    }
    session.announced_presence.reset();
    announce_presence(session, session.timeline.now());
    if (frames_to_synchronise(session) == 0) {
        if (session.world.driver) {
            session.world.driver->before_first_frame(session);
        }
        session.follow_timeline();
    }
    return XR_SUCCESS;
}

XrResult xrEndSession(XrSession handle) {
    Session& session = find_running(handle);
    require(program_saw_state(session, XR_SESSION_STATE_STOPPING), XR_ERROR_SESSION_NOT_STOPPING);
    session.running = false;
    frame_loop_changed.notify_all();
    enter(session, XR_SESSION_STATE_IDLE);
    if (session.world.driver && !session.exiting) {
        session.world.driver->while_stopped(session);
    }
    const bool returns = !session.exiting && session.timeline.skip_to_return(frames_to_synchronise(session));
    enter(session, returns ? XR_SESSION_STATE_READY : XR_SESSION_STATE_EXITING);
    if (session.compositor) {
        session.compositor->save_screenshot();
    }
    return XR_SUCCESS;
}

XrResult xrRequestExitSession(XrSession handle) {
    find_running(handle).begin_exit();
    return XR_SUCCESS;
}

} // namespace

Session::Session(Instance& owner, std::unique_ptr<Graphics> its_graphics)
    : instance(owner), world(*owner.world), timeline(*world.timeline), graphics(std::move(its_graphics)),
      announced_rate(static_cast<float>(timeline.refresh_rate())) {
    const bool composes_each_frame = world.screenshot || (world.parent && world.parent->wants_pictures());
    if (graphics && (composes_each_frame || world.driver)) {
        compositor = std::make_unique<Compositor>(world, composes_each_frame);
    }
}

Session::~Session() {
    if (compositor) {
        compositor->save_screenshot();
    }
    if (graphics) {
        graphics->note_session_end();
    }
    std::erase_if(instance.events,
                  [](const Event& event) { return !std::holds_alternative<XrEventDataInstanceLossPending>(event); });
    instance.connected_trackers.clear();
    frame_loop_changed.notify_all();
}

void Session::check_usable() const {
    instance.check_usable();
    require(loss != Loss::done, XR_ERROR_SESSION_LOST);
}

void Session::follow_timeline() {
    if (is_ending(*this)) {
        return;
    }
    const Cue cue = timeline.cue_next_frame();
    if (world.recorder) {
        world.recorder->note_cue(timeline, cue);
    }
    if (cue.attention == protocol::Attention::stopped) {
        stop(*this);
    } else if (cue.attention == protocol::Attention::hidden) {
        step_to(*this, XR_SESSION_STATE_SYNCHRONIZED);
    } else {
        step_to(*this,
                cue.attention == protocol::Attention::focused ? XR_SESSION_STATE_FOCUSED : XR_SESSION_STATE_VISIBLE);
    }
    for (const protocol::Incident& incident : cue.incidents) {
        apply_incident(*this, incident, cue.time);
    }
    announce_presence(*this, cue.time);
    announce_refresh_rate();
}

void Session::announce_refresh_rate() {
    const float before = std::exchange(announced_rate, static_cast<float>(timeline.refresh_rate()));
    if (before != announced_rate && instance.has_extension(XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME)) {
        instance.events.emplace_back(XrEventDataDisplayRefreshRateChangedFB{
            XR_TYPE_EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB, nullptr, before, announced_rate});
    }
}

void Session::begin_exit() {
    exiting = true;
    stop(*this);
}

std::string_view state_name(XrSessionState state) {
    constexpr std::array names{"unknown", "idle",     "ready",        "synchronized", "visible",
                               "focused", "stopping", "loss_pending", "exiting"};
    return names.at(state);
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
