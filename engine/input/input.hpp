#pragma once

#include "engine/input/rig_state.hpp"

#include <array>

namespace marionette::inline input {

struct HandInput {
    bool tracked = false; ///< When false, the poses are stale.
    Rigid grip;
    Rigid aim;
    Buttons buttons;
    std::optional<HandJoints> joints; ///< While the runtime sees the hand itself, or infers it from the controller.
    /// OpenXR's palm pose, in the grip's frame. Nothing if the fingers lie along the grip's -Y.
    std::optional<Rigid> palm;
    bool estimated = false; ///< The runtime has lost sight of it, and the poses are its guess.
};

/// The user at one frame's display time. The floor is at y = 0.
struct Input {
    double time = 0; ///< Seconds since the first focused frame.
    bool focused = false;
    bool head_tracked = false; ///< When false, the pose is the last tracked one.
    Rigid head = standing_rig().head;
    std::array<HandInput, 2> hands;
    bool space_moved = false;   ///< The runtime moved its space, so poses before this frame are in another.
    bool recentred = false;     ///< The user asked the runtime to put things in front of them.
    bool user_returned = false; ///< The first frame after the headset was off, or the session stopped or was lost.
    bool worn = true;           ///< False only if the runtime senses that the headset is not on a head.
    TrackerStates trackers{};
};

struct HapticPulse {
    float amplitude = 0; ///< 0 to 1; 0 is no pulse.
    double seconds = 0;
};

using Haptics = std::array<HapticPulse, 2>;

} // namespace marionette::inline input
