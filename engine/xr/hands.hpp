#pragma once

#include "engine/input/input.hpp"
#include "engine/xr/session.hpp"

namespace marionette::xr {

/// Both hands through XR_EXT_hand_tracking, where the runtime and the headset have it.
class HandTrackers {
public:
    HandTrackers(const Runtime& runtime, const Session& session);

    /// Nothing unless every joint is known.
    [[nodiscard]] std::optional<HandJoints> locate(std::size_t side, XrSpace world, XrTime time) const;

private:
    PFN_xrLocateHandJointsEXT locate_ = nullptr;
    std::vector<Owned<XrHandTrackerEXT>> trackers_;
};

/// Emulates a controller from a bare hand's joints: a pinch is both trigger and squeeze. Where `hand` has the runtime's
/// own aim and gestures, they count too. `before` is the last frame's buttons.
void stand_in_for_controller(std::size_t side, const Rigid& head, const Buttons& before, HandInput& hand);

} // namespace marionette::xr
