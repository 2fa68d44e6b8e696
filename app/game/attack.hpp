// The geometry of a fencer's attacks, in the frame of its stance.
#pragma once

#include "app/game/dice.hpp"
#include "app/game/fighter.hpp"
#include "app/game/sword_arm.hpp"

namespace marionette::game {

/// The cut that is that many eighths of a circle from `line`.
[[nodiscard]] Line turned(Line line, int eighths);

/// The stances that an attack on someone whose head is at `head` starts from, passes in a feint, and ends in.
[[nodiscard]] Stance wound_up(Line line, const Vec3& head, const Weapons& weapons);
[[nodiscard]] Stance feinting(Line line, const Vec3& head, const Weapons& weapons);
[[nodiscard]] Stance struck(Line line, const Vec3& head, const Weapons& weapons);

/// How far from the other's head its shoulders must be for that attack to land well.
[[nodiscard]] double striking_distance(Line line, const Weapons& weapons);

/// One of the cuts that neither the blade nor the buckler of `seen` lies across, other than `last`.
[[nodiscard]] Line open_line(const Sighting& seen, const Weapons& faced, Line last, Dice& dice);

} // namespace marionette::game
