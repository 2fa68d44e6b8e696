#pragma once

#include <marionette/body.hpp>

namespace marionette::inline input {

/// Text that ends at its first zero. It is no std::string, so that copying a frame's input allocates nothing.
using TrackerSerial = std::array<char, 48>;

/// Keeps the end of a text that is too long, as that is where serial numbers differ.
[[nodiscard]] TrackerSerial to_serial(std::string_view text);

/// A tracker on the body.
struct TrackerState {
    bool exists = false;
    bool tracked = false; ///< When false, the pose is stale.
    bool estimated = false;
    Rigid pose;
    TrackerSerial serial{}; ///< If it has one, its slot says nothing of its role, and only a calibration can.
};

/// A slot for each TrackerRole.
using TrackerStates = std::array<TrackerState, tracker_names.size()>;

/// What a profile calls the tracker in this slot: its serial, or else the slot's role.
[[nodiscard]] std::string_view device_name(const TrackerStates& states, std::size_t slot);

/// The role that the profile gives the tracker in this slot, or else its own, if no other has taken that.
[[nodiscard]] std::optional<TrackerRole> role_of(const TrackerStates& states, std::size_t slot, const Profile& profile);

/// The poses of those that are tracked and have a role.
[[nodiscard]] Trackers by_role(const TrackerStates& states, const Profile& profile);

} // namespace marionette::inline input
