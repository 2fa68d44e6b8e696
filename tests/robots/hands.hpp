// Motions of the hands that steer a robot.
#pragma once

#include <marionette/model.hpp>

namespace marionette::trials {

/// At a time, how far a hand has moved and turned since it took its tool, along the robot's axes.
using Hand = std::function<Rigid(double seconds)>;

/// Sudden moves to random places within `reach` along each axis and random turns within `turn`, with some pauses. It
/// is back where it began after `seconds`.
[[nodiscard]] Hand rough_hand(unsigned seed, double seconds, double reach, double turn);

/// The left or right hand of a CMU clip, without the performer's walking, and back where it began after `seconds`.
[[nodiscard]] Hand captured_hand(const Model& performer, bool right, double seconds);

/// Round a circle at a steady speed, in a plane that the seed picks.
[[nodiscard]] Hand circling_hand(unsigned seed, double radius, double speed);

/// Still, with independent Gaussian noise on each axis in every frame.
[[nodiscard]] Hand jittering_hand(unsigned seed, double metres, double radians);

} // namespace marionette::trials
