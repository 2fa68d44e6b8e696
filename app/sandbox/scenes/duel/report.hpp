// The board after a bout, which says what hit the player, and why.
#pragma once

#include "app/game/bout.hpp"
#include "app/scenery/shapes.hpp"

struct ImDrawList;

namespace marionette::sandbox::duel {

/// On the canvas's board.
void write_report(const game::Bout& bout, ImDrawList& pen);

/// The sheet that shows it to someone whose eyes are at `eye_height` over `viewpoint`.
[[nodiscard]] DrawItem report_in_room(const game::Bout& bout, const scenery::Shapes& shapes, const Rigid& viewpoint,
                                      double eye_height);

} // namespace marionette::sandbox::duel
