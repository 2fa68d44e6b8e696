#pragma once

#include "engine/input/rig_state.hpp"

namespace marionette::inline input {

/// From the frame of a right hand or finger bone of ours (along -Y, with its back to +X) to OpenXR's for the same joint
/// (along -Z, with its back to +Y).
inline constexpr Quat joint_from_hand{0.5, 0.5, 0.5, 0.5};

/// The grip of a controller that this hand would hold.
[[nodiscard]] Rigid grip_of(std::size_t side, const HandJoints& joints);

/// Whether `grip` was made by `grip_of`, and is not a controller's.
[[nodiscard]] bool is_grip_of(std::size_t side, const HandJoints& joints, const Rigid& grip);

/// From the index finger's knuckle, away from the shoulder: the ray stays still while the fingers pinch.
[[nodiscard]] Rigid aim_of(std::size_t side, const HandJoints& joints, const Rigid& head);

/// Whether thumb and index finger meet. They must part further to end a pinch than to begin one.
[[nodiscard]] bool is_pinching(const HandJoints& joints, bool was_pinching);

/// An adult's hand with that grip. `pinch` goes from 0, open, to 1, with the tips of thumb and index finger together.
[[nodiscard]] HandJoints pose_bare_hand(std::size_t side, const Rigid& grip, double pinch);

/// How near the tips of thumb and index finger are: 0 in a relaxed hand, and 1 when they touch.
[[nodiscard]] float pinch_strength(const HandJoints& joints);

/// How far the middle finger is curled: 0 in a relaxed hand, and 1 in a fist.
[[nodiscard]] float grasp_strength(const HandJoints& joints);

/// The joints that a runtime makes up for a hand that holds a controller. All are in one space.
[[nodiscard]] HandJoints pose_holding_hand(std::size_t side, const Rigid& grip, const Rigid& palm,
                                           const Buttons& buttons);

/// Puts the controller down: its hand is seen instead, and pinches as far as it pulled the trigger or squeezed.
void make_bare(std::size_t side, ControllerState& hand);

} // namespace marionette::inline input
