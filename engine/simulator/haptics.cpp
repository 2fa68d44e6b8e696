// There is no motor to drive, so each pulse is logged.

#include "engine/simulator/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace marionette::simulator {
namespace {

const XrHapticActionInfo& checked_haptic_action(const Session& session, const XrHapticActionInfo* action_info) {
    const auto& info = checked(action_info, XR_TYPE_HAPTIC_ACTION_INFO);
    checked_action(session, info.action, info.subactionPath, XR_ACTION_TYPE_VIBRATION_OUTPUT);
    return info;
}

void log_haptic(const Session& session, std::string_view type, std::size_t user, const ActionDefinition& action,
                std::string_view details) {
    const std::string_view path = user_paths[user];
    session.world.note(
        type, fmt::format(R"("hand": "{}", "action": "{}"{})", path.substr(path.rfind('/') + 1), action.name, details));
}

/// Calls `log` with the user path of each device that the action reaches, and the action.
template <typename Log>
XrResult for_each_motor(const Session& session, const XrHapticActionInfo& info, Log log) {
    if (session.state != XR_SESSION_STATE_FOCUSED) {
        // OpenXR 1.0's conformance suite wants plain success from a session that has not begun.
        return session.running || session.instance.has_extension(version_1_1) ? XR_SESSION_NOT_FOCUSED : XR_SUCCESS;
    }
    const auto& action = find<Action>(info.action).definition;
    for (std::size_t user = 0; user < user_count; ++user) {
        const bool bound = std::ranges::any_of(session.input.bindings, [&](const Binding& each) {
            return each.action == action && each.component.user == user;
        });
        if (bound && (info.subactionPath == XR_NULL_PATH || Paths::user(info.subactionPath) == user)) {
            log(user, *action);
        }
    }
    return XR_SUCCESS;
}

XrResult xrApplyHapticFeedback(XrSession handle, const XrHapticActionInfo* action_info,
                               const XrHapticBaseHeader* header) {
    const auto& session = find<Session>(handle);
    const XrHapticActionInfo& info = checked_haptic_action(session, action_info);
    const XrHapticVibration pulse = checked_pulse(header);
    return for_each_motor(session, info, [&](std::size_t user, const ActionDefinition& action) {
        log_pulse(session, user, action, pulse);
    });
}

XrResult xrStopHapticFeedback(XrSession handle, const XrHapticActionInfo* action_info) {
    const auto& session = find<Session>(handle);
    return for_each_motor(session, checked_haptic_action(session, action_info),
                          [&](std::size_t user, const ActionDefinition& action) {
                              log_haptic(session, "haptic_stop", user, action, "");
                          });
}

} // namespace

XrHapticVibration checked_pulse(const XrHapticBaseHeader* header) {
    const auto& pulse = checked(reinterpret_cast<const XrHapticVibration*>(header), XR_TYPE_HAPTIC_VIBRATION);
    require(std::isfinite(pulse.amplitude) && std::isfinite(pulse.frequency));
    return pulse;
}

void log_pulse(const Session& session, std::size_t user, const ActionDefinition& action,
               const XrHapticVibration& pulse) {
    log_haptic(session, "haptic", user, action,
               fmt::format(R"(, "amplitude": {}, "seconds": {}, "frequency": {})", pulse.amplitude,
                           to_seconds(std::max<XrDuration>(pulse.duration, 0)), pulse.frequency));
}

Commands haptics_commands() {
    return {SIMULATOR_COMMAND(xrApplyHapticFeedback), SIMULATOR_COMMAND(xrStopHapticFeedback)};
}

} // namespace marionette::simulator
