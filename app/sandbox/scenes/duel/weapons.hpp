// The duel's weapons, in the frame of the grip: a blade runs along -Z, with its edges toward +Y and -Y, and the
// knuckles are toward -Y. Lengths are in metres, and each mesh is drawn in one colour.
#pragma once

#include <marionette/mesh.hpp>

namespace marionette::sandbox::duel {

enum class SwordShape : std::uint8_t { sabre, arming_sword, longsword };

/// Its point is `length` from the origin. It collides as a straight rod, so its middle stays within 2 cm of the axis.
[[nodiscard]] Mesh blade_mesh(SwordShape shape, double length);

/// A longsword's has room for a second fist at z = 0.11.
[[nodiscard]] Mesh hilt_mesh(SwordShape shape);

/// The board of a round shield that is centred at (0, -0.06, 0) and faces -Y.
[[nodiscard]] Mesh buckler_mesh(double radius);

/// Its metal: the boss, the rim, the rivets, and a handle along Z through the origin.
[[nodiscard]] Mesh buckler_boss_mesh(double radius);

} // namespace marionette::sandbox::duel
