#pragma once

#include "app/game/trail.hpp"

namespace marionette::game {

/// Whether the stroke that reaches a body at `now` can wound: a cut or a thrust with the arm behind it, or a cut from
/// far back. A waggle of the wrist and a slow push cannot. `along` is the contact's distance from the grip. Nothing
/// before `since` counts.
[[nodiscard]] bool wounds(const Trail& hand, double since, double now, double along, const Vec3& chest);

/// Whether the blade has been wound up again since it was blocked at `since`, or is thrust. If not, it is only on its
/// way back from that stroke.
[[nodiscard]] bool is_new_stroke(const Trail& hand, double since, double now, const Vec3& chest);

} // namespace marionette::game
