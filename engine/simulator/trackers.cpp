// XR_HTCX_vive_tracker_interaction's list of trackers, and XR_MNDX_xdev_space.

#include "engine/simulator/spaces.hpp"

#include <fmt/format.h>

namespace marionette::simulator {
namespace {

/// The headset comes first, as on Monado, and then the trackers by their slots.
struct DeviceList : SessionChild {
    using SessionChild::SessionChild;
};

constexpr XrXDevIdMNDX headset_id = 1;
constexpr XrXDevIdMNDX first_tracker_id = 2;

/// Each tracker that the take names at any time, or else those that there are now.
TrackerStates all_trackers(const World& world) {
    const std::shared_ptr<const formats::Take> take = world.timeline->take();
    return take ? take->rig_at(take->duration).trackers : world.timeline->true_rig_at(world.timeline->now()).trackers;
}

std::vector<XrXDevIdMNDX> device_ids(const Session& session) {
    const bool has_roles = session.instance.has_extension(XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME);
    const TrackerStates trackers = all_trackers(session.world);
    std::vector ids{headset_id};
    for (std::size_t slot = 0; slot < trackers.size(); ++slot) {
        if (trackers[slot].exists && !(has_roles && has_role(trackers[slot]))) {
            ids.push_back(first_tracker_id + slot);
        }
    }
    return ids;
}

/// Nothing for the headset.
std::optional<std::size_t> checked_slot(const Session& session, XrXDevIdMNDX id) {
    require(std::ranges::count(device_ids(session), id) > 0);
    return id == headset_id ? std::nullopt : std::optional<std::size_t>(id - first_tracker_id);
}

void write_paths(Instance& instance, std::size_t slot, XrViveTrackerPathsHTCX& paths) {
    paths.persistentPath = instance.paths.intern(fmt::format("/devices/marionette/tracker_{}", slot));
    paths.rolePath = instance.paths.intern(user_paths[first_tracker_user + slot]);
}

XrResult xrEnumerateViveTrackerPathsHTCX(XrInstance handle, std::uint32_t capacity, std::uint32_t* count,
                                         XrViveTrackerPathsHTCX* output) {
    auto& instance = find<Instance>(handle);
    const TrackerStates trackers = all_trackers(*instance.world);
    std::size_t slot = 0;
    for (XrViveTrackerPathsHTCX& paths :
         output_array(std::ranges::count_if(trackers, has_role), capacity, count, output)) {
        require(paths.type == XR_TYPE_VIVE_TRACKER_PATHS_HTCX);
        while (!has_role(trackers[slot])) {
            ++slot;
        }
        write_paths(instance, slot++, paths);
    }
    return XR_SUCCESS;
}

XrResult xrCreateXDevListMNDX(XrSession handle, const XrCreateXDevListInfoMNDX* info, XrXDevListMNDX* created) {
    auto& session = find<Session>(handle);
    checked(info, XR_TYPE_CREATE_XDEV_LIST_INFO_MNDX);
    XrXDevListMNDX& list = checked(created);
    list = session.children.emplace_back(std::make_unique<DeviceList>(session))->handle<XrXDevListMNDX>();
    return session.success();
}

XrResult xrGetXDevListGenerationNumberMNDX(XrXDevListMNDX handle, std::uint64_t* generation) {
    checked(generation) = device_ids(find<DeviceList>(handle).session).size(); // The list only grows.
    return XR_SUCCESS;
}

XrResult xrEnumerateXDevsMNDX(XrXDevListMNDX handle, std::uint32_t capacity, std::uint32_t* count, XrXDevIdMNDX* ids) {
    return write_array(device_ids(find<DeviceList>(handle).session), capacity, count, ids);
}

XrResult xrGetXDevPropertiesMNDX(XrXDevListMNDX handle, const XrGetXDevInfoMNDX* info, XrXDevPropertiesMNDX* output) {
    const Session& session = find<DeviceList>(handle).session;
    const std::optional<std::size_t> slot = checked_slot(session, checked(info, XR_TYPE_GET_XDEV_INFO_MNDX).id);
    XrXDevPropertiesMNDX& device = checked(output, XR_TYPE_XDEV_PROPERTIES_MNDX);
    const std::string serial = slot ? all_trackers(session.world)[*slot].serial.data() : "";
    fill_field(device.name, slot ? "Simulated Tracker" : "Simulated Headset");
    fill_field(device.serial, serial.empty() ? fmt::format("SIM-{}", info->id) : serial);
    device.canCreateSpace = XR_TRUE;
    return XR_SUCCESS;
}

XrResult xrCreateXDevSpaceMNDX(XrSession handle, const XrCreateXDevSpaceInfoMNDX* create_info, XrSpace* created) {
    auto& session = find<Session>(handle);
    const auto& info = checked(create_info, XR_TYPE_CREATE_XDEV_SPACE_INFO_MNDX);
    find<DeviceList>(info.xdevList);
    const std::optional<std::size_t> slot = checked_slot(session, info.id);
    return add_space(session, slot ? Anchor{.tracker = slot} : Anchor{XR_REFERENCE_SPACE_TYPE_VIEW}, info.offset,
                     created);
}

XrResult xrDestroyXDevListMNDX(XrXDevListMNDX handle) {
    return destroy_child<DeviceList>(handle);
}

} // namespace

void announce_trackers(Instance& instance, const RigState& rig) {
    for (std::size_t slot = 0; slot < rig.trackers.size(); ++slot) {
        if (has_role(rig.trackers[slot]) && !instance.connected_trackers.contains(slot) &&
            instance.has_extension(XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME)) {
            XrViveTrackerPathsHTCX& paths = instance.connected_trackers[slot] = {XR_TYPE_VIVE_TRACKER_PATHS_HTCX};
            write_paths(instance, slot, paths);
            instance.events.emplace_back(
                XrEventDataViveTrackerConnectedHTCX{XR_TYPE_EVENT_DATA_VIVE_TRACKER_CONNECTED_HTCX, nullptr, &paths});
        }
    }
}

Commands trackers_commands() {
#define XDEV_COMMAND(name) SIMULATOR_EXTENSION_COMMAND(name, name, XR_MNDX_XDEV_SPACE_EXTENSION_NAME)
    return {SIMULATOR_EXTENSION_COMMAND(xrEnumerateViveTrackerPathsHTCX, xrEnumerateViveTrackerPathsHTCX,
                                        XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME),
            XDEV_COMMAND(xrCreateXDevListMNDX),
            XDEV_COMMAND(xrGetXDevListGenerationNumberMNDX),
            XDEV_COMMAND(xrEnumerateXDevsMNDX),
            XDEV_COMMAND(xrGetXDevPropertiesMNDX),
            XDEV_COMMAND(xrCreateXDevSpaceMNDX),
            XDEV_COMMAND(xrDestroyXDevListMNDX)};
#undef XDEV_COMMAND
}

} // namespace marionette::simulator
