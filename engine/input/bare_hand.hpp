#pragma once

#include "engine/input/rig_state.hpp"

namespace marionette::inline input {

/// The grip of a controller that this hand would hold.
[[nodiscard]] Rigid grip_of(std::size_t side, const HandJoints& joints);

/// From the index finger's knuckle, away from the shoulder: the ray stays still while the fingers pinch.
[[nodiscard]] Rigid aim_of(std::size_t side, const HandJoints& joints, const Rigid& head);

/// Whether thumb and index finger meet. They must part further to end a pinch than to begin one.
[[nodiscard]] bool is_pinching(const HandJoints& joints, bool was_pinching);

/// An adult's hand with that grip. `pinch` goes from 0, open, to 1, with the tips of thumb and index finger together.
[[nodiscard]] HandJoints pose_bare_hand(std::size_t side, const Rigid& grip, double pinch);

/// Puts the controller down: its hand is seen instead, and pinches as far as it pulled the trigger or squeezed.
void make_bare(std::size_t side, ControllerState& hand);

} // namespace marionette::inline input
