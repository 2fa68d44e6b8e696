#pragma once

#include "app/game/fencer.hpp"
#include "app/game/threat.hpp"

namespace marionette::game {

/// For a cut, the stance within reach that crosses its arc most squarely and is not far from `now`. For a thrust, one
/// beside its line, and then across it once the point has come by. With no threat, the ready stance.
[[nodiscard]] Stance choose_guard(const Threat& threat, const Stance& now);

} // namespace marionette::game
