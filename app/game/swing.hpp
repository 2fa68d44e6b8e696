#pragma once

#include "app/game/trail.hpp"

namespace marionette::game {

/// Whether a stroke that reaches a body at `now` wounds: a cut or thrust made with the arm, or a cut from far back, but
/// not a wrist waggle or a slow push. `along` is the contact's distance from the grip. The stroke starts at `since`.
[[nodiscard]] bool wounds(const PoseHistory& hand, double since, double now, double along, const Vec3& chest);

/// Whether the player has wound up again or thrust since being blocked at `since`, rather than just drawing back.
[[nodiscard]] bool is_new_stroke(const PoseHistory& hand, double since, double now, const Vec3& chest);

} // namespace marionette::game
