#include "engine/xr/trackers.hpp"

#include <fmt/format.h>

namespace marionette::xr {
namespace {

constexpr XrPosef no_offset{.orientation = {0, 0, 0, 1}};

/// The list also holds the headset, the controllers and the hands, and has only their names to tell them by.
bool is_tracker(std::string_view name) {
    const auto has = [&](std::string_view word) { return name.find(word) != std::string_view::npos; };
    return has("racker") && !has("Hand") && !has("Eye") && !has("Face");
}

} // namespace

BodyTrackers::BodyTrackers(const Runtime& runtime, const Session& session, XrActionSet set) {
    constexpr std::string_view without = "going on without trackers";
    if (runtime.has(XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME)) {
        attempt(without, [&] { add_by_roles(runtime, session, set); });
    }
    if (runtime.has(XR_MNDX_XDEV_SPACE_EXTENSION_NAME)) {
        attempt(without, [&] { add_by_serials(runtime, session); });
    }
}

void BodyTrackers::add_by_roles(const Runtime& runtime, XrSession session, XrActionSet set) {
    std::array<XrPath, tracker_names.size()> users{};
    std::array<XrActionSuggestedBinding, tracker_names.size()> bindings{};
    for (std::size_t role = 0; role < users.size(); ++role) {
        const std::string user = fmt::format("/user/vive_tracker_htcx/role/{}", tracker_names[role]);
        users[role] = to_path(runtime, user);
        bindings[role].binding = to_path(runtime, user + "/input/grip/pose");
    }
    const XrActionCreateInfo info{XR_TYPE_ACTION_CREATE_INFO, nullptr,      "tracker",     XR_ACTION_TYPE_POSE_INPUT,
                                  gpu::count_of(users),       users.data(), "Body tracker"};
    XrAction action = XR_NULL_HANDLE;
    check(xrCreateAction(set, &info, &action), "make the trackers' action");
    for (XrActionSuggestedBinding& binding : bindings) {
        binding.action = action;
    }
    const XrInteractionProfileSuggestedBinding suggestion{
        XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, nullptr,
        to_path(runtime, "/interaction_profiles/htc/vive_tracker_htcx"), gpu::count_of(bindings), bindings.data()};
    check(xrSuggestInteractionProfileBindings(runtime, &suggestion), "bind the trackers");
    for (std::size_t role = 0; role < users.size(); ++role) {
        const XrActionSpaceCreateInfo place{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, action, users[role], no_offset};
        // A real one is strapped on at any angle, so it is given a serial, which keeps it unused until it is
        // calibrated.
        const std::string serial =
            runtime.name() == protocol::simulator_name ? "" : fmt::format("role/{}", tracker_names[role]);
        devices_.push_back({make_owned(session, xrCreateActionSpace, xrDestroySpace, place, "make a tracker's space"),
                            role, to_serial(serial)});
    }
}

void BodyTrackers::add_by_serials(const Runtime& runtime, XrSession session) {
    const auto describe = extension_function<PFN_xrGetXDevPropertiesMNDX>(runtime, "xrGetXDevPropertiesMNDX");
    const auto make_space = extension_function<PFN_xrCreateXDevSpaceMNDX>(runtime, "xrCreateXDevSpaceMNDX");
    list_ = make_owned(session, extension_function<PFN_xrCreateXDevListMNDX>(runtime, "xrCreateXDevListMNDX"),
                       extension_function<PFN_xrDestroyXDevListMNDX>(runtime, "xrDestroyXDevListMNDX"),
                       XrCreateXDevListInfoMNDX{XR_TYPE_CREATE_XDEV_LIST_INFO_MNDX}, "list the devices");
    for (const XrXDevIdMNDX id :
         list_of(XrXDevIdMNDX{}, "list the devices",
                 extension_function<PFN_xrEnumerateXDevsMNDX>(runtime, "xrEnumerateXDevsMNDX"), list_.get())) {
        const XrGetXDevInfoMNDX which{XR_TYPE_GET_XDEV_INFO_MNDX, nullptr, id};
        XrXDevPropertiesMNDX device{XR_TYPE_XDEV_PROPERTIES_MNDX};
        check(describe(list_.get(), &which, &device), "describe a device");
        if (device.canCreateSpace == XR_TRUE && is_tracker(device.name)) {
            const XrCreateXDevSpaceInfoMNDX place{XR_TYPE_CREATE_XDEV_SPACE_INFO_MNDX, nullptr, list_.get(), id,
                                                  no_offset};
            devices_.push_back({make_owned(session, make_space, xrDestroySpace, place, "make a tracker's space"), 0,
                                to_serial(device.serial[0] != 0 ? device.serial : device.name)});
        }
    }
}

void BodyTrackers::read(XrSpace world, XrTime time, TrackerStates& states) const {
    for (TrackerState& state : states) {
        state.tracked = state.estimated = false;
    }
    for (const Device& device : devices_) {
        XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
        call("locate a tracker", xrLocateSpace, device.space.get(), world, time, &location);
        const std::optional<Rigid> pose = valid_pose(location.locationFlags, location.pose);
        if (!pose) {
            continue;
        }
        // A device keeps the slot that it first took, even through a new session.
        auto* state = &states[device.slot];
        if (device.serial.front() != 0) {
            auto* const own = std::ranges::find(states, device.serial, &TrackerState::serial);
            state = own != states.end() ? own
                    : state->exists     ? std::ranges::find(states, false, &TrackerState::exists)
                                        : state;
        }
        if (state != states.end()) {
            *state = {true, true, (location.locationFlags & XR_SPACE_LOCATION_POSITION_TRACKED_BIT) == 0, *pose,
                      device.serial};
        }
    }
}

} // namespace marionette::xr
