#pragma once

#include "app/game/fencer.hpp"
#include "app/game/threat.hpp"

namespace marionette::game {

/// Against a cut: the reachable stance that crosses its arc most squarely and is near `now`. Against a thrust: a stance
/// beside its line, which sweeps across once the tip has passed. With no threat: the ready stance.
[[nodiscard]] Stance choose_guard(const Threat& threat, const Stance& now);

} // namespace marionette::game
