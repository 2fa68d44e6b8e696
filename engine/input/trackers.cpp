#include "engine/input/trackers.hpp"

namespace marionette::inline input {

TrackerSerial to_serial(std::string_view text) {
    TrackerSerial serial{};
    text.remove_prefix(text.size() - std::min(text.size(), serial.size() - 1));
    text.copy(serial.data(), text.size());
    return serial;
}

std::string_view device_name(const TrackerStates& states, std::size_t slot) {
    const std::string_view serial = states[slot].serial.data();
    return serial.empty() ? tracker_names[slot] : serial;
}

std::optional<TrackerRole> role_of(const TrackerStates& states, std::size_t slot, const Profile& profile) {
    const auto& devices = profile.tracker_devices;
    if (const auto* const named = std::ranges::find(devices, device_name(states, slot)); named != devices.end()) {
        return static_cast<TrackerRole>(named - devices.begin());
    }
    const bool keeps_own = states[slot].serial.front() == 0 && devices[slot].empty();
    return keeps_own ? std::optional(static_cast<TrackerRole>(slot)) : std::nullopt;
}

Trackers by_role(const TrackerStates& states, const Profile& profile) {
    Trackers trackers{};
    for (std::size_t slot = 0; slot < states.size(); ++slot) {
        if (const auto role = states[slot].tracked ? role_of(states, slot, profile) : std::nullopt) {
            trackers[*role] = states[slot].pose;
        }
    }
    return trackers;
}

} // namespace marionette::inline input
