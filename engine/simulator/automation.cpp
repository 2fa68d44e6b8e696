// XR_EXT_conformance_automation: the program sets controller input itself, overriding the take or the mouse.

#include "engine/simulator/spaces.hpp"

#include <cmath>

namespace marionette::simulator {
namespace {

std::size_t checked_user(const Session& session, XrPath path) {
    session.instance.paths.check_user_path(path);
    return checked(Paths::user(path), XR_ERROR_PATH_UNSUPPORTED);
}

/// The full path of the component that an action of `type` would read at that source.
std::string checked_input(const Session& session, XrPath user_path, XrPath source_path, XrActionType type) {
    const std::size_t user = checked_user(session, user_path);
    Component component = session.input.find_source(session.instance.paths.text(source_path));
    require(component.user == user && fit_to_action(component, type), XR_ERROR_PATH_UNSUPPORTED);
    return full_path(component);
}

XrResult set_active(XrSession handle, XrPath profile_path, XrPath user_path, XrBool32 active) {
    auto& session = find<Session>(handle);
    const std::size_t user = checked_user(session, user_path);
    std::optional<const Profile*>& device = session.input.forced_devices[user];
    if (profile_path == XR_NULL_PATH) { // The conformance suite passes the current profile, even before there is one.
        device = active == XR_FALSE ? std::optional<const Profile*>(nullptr) : std::nullopt;
        return session.success();
    }
    const Profile* profile = find_profile(session.instance.paths.text(profile_path));
    require(profile != nullptr && profile->serves(user), XR_ERROR_PATH_UNSUPPORTED);
    device = active == XR_FALSE ? nullptr : profile;
    return session.success();
}

XrResult set_boolean(XrSession handle, XrPath user, XrPath source, XrBool32 state) {
    auto& session = find<Session>(handle);
    session.input.forced_values[checked_input(session, user, source, XR_ACTION_TYPE_BOOLEAN_INPUT)] =
        state == XR_FALSE ? 0.0F : 1.0F;
    return session.success();
}

XrResult set_float(XrSession handle, XrPath user, XrPath source, float state) {
    auto& session = find<Session>(handle);
    const std::string path = checked_input(session, user, source, XR_ACTION_TYPE_FLOAT_INPUT);
    require(std::abs(state) <= 1);
    session.input.forced_values[path] = state;
    return session.success();
}

XrResult set_vector(XrSession handle, XrPath user, XrPath source, XrVector2f state) {
    auto& session = find<Session>(handle);
    const std::string path = checked_input(session, user, source, XR_ACTION_TYPE_VECTOR2F_INPUT);
    require(std::abs(state.x) <= 1 && std::abs(state.y) <= 1);
    session.input.forced_values[path + "/x"] = state.x;
    session.input.forced_values[path + "/y"] = state.y;
    return session.success();
}

XrResult set_location(XrSession handle, XrPath user, XrPath source, XrSpace space, XrPosef pose) {
    auto& session = find<Session>(handle);
    const auto& base = find<Space>(space);
    const std::string path = checked_input(session, user, source, XR_ACTION_TYPE_POSE_INPUT);
    const Rigid in_base = checked_pose(pose);
    const XrTime now = session.timeline.now();
    const std::optional<Rigid> stage_from_base = base.locate(session.timeline.rig_at(now), now);
    session.input.forced_poses[path] = stage_from_base ? std::optional(*stage_from_base * in_base) : std::nullopt;
    return session.success();
}

} // namespace

Commands automation_commands() {
    constexpr std::string_view extension = XR_EXT_CONFORMANCE_AUTOMATION_EXTENSION_NAME;
    return {SIMULATOR_EXTENSION_COMMAND(xrSetInputDeviceActiveEXT, set_active, extension),
            SIMULATOR_EXTENSION_COMMAND(xrSetInputDeviceStateBoolEXT, set_boolean, extension),
            SIMULATOR_EXTENSION_COMMAND(xrSetInputDeviceStateFloatEXT, set_float, extension),
            SIMULATOR_EXTENSION_COMMAND(xrSetInputDeviceStateVector2fEXT, set_vector, extension),
            SIMULATOR_EXTENSION_COMMAND(xrSetInputDeviceLocationEXT, set_location, extension)};
}

} // namespace marionette::simulator
