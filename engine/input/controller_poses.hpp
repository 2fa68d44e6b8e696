// Where each kind of controller points, and how a hand lies on it. docs/headset.md names the sources.
#pragma once

#include "engine/input/rig_state.hpp"

#include <cstdint>

namespace marionette::inline input {

/// `generic` is the simulator's own, whose hand has its fingers along the grip's -Y. `other` is any real one that is
/// not listed.
enum class ControllerKind : std::uint8_t { generic, touch, index, vive, other };

/// In the frame of the grip.
struct ControllerPoses {
    Rigid aim;
    Rigid palm; ///< As in XR_EXT_palm_pose: on the palm's skin, with -Z along the straightened index finger.
};

[[nodiscard]] ControllerPoses controller_poses(ControllerKind kind, std::size_t side);

} // namespace marionette::inline input
