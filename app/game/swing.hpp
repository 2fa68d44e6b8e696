#pragma once

#include "app/game/trail.hpp"

namespace marionette {

/// Whether the stroke that reaches a body at `now` can wound: a cut or a thrust with the arm behind it, or a cut from
/// far back. A waggle of the wrist and a slow push cannot. `along` is the contact's distance from the grip. Nothing
/// before `since` counts.
[[nodiscard]] bool wounds(const Trail& hand, double since, double now, double along, const Vec3& chest);

} // namespace marionette
