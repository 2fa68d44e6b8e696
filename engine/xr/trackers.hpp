#pragma once

#include "engine/input/trackers.hpp"
#include "engine/xr/session.hpp"

namespace marionette::xr {

/// Trackers on the body: by their roles through XR_HTCX_vive_tracker_interaction, as on SteamVR, and by their serial
/// numbers through XR_MNDX_xdev_space, as on Monado and WiVRn.
class BodyTrackers {
public:
    /// Adds its action to `set`, which must not be attached yet.
    BodyTrackers(const Runtime& runtime, const Session& session, XrActionSet set);

    /// Call it after the set has been synced.
    void read(XrSpace world, XrTime time, TrackerStates& states) const;

private:
    struct Device {
        Owned<XrSpace> space;
        std::size_t slot; ///< Where it goes, if that is free.
        TrackerSerial serial;
    };

    void add_by_roles(const Runtime& runtime, XrSession session, XrActionSet set);
    void add_by_serials(const Runtime& runtime, XrSession session);

    Owned<XrXDevListMNDX> list_{nullptr, nullptr};
    std::vector<Device> devices_;
};

} // namespace marionette::xr
