// How much a stroke of a tracked hand is worth.
#pragma once

#include "app/game/history.hpp"

#include <marionette/geometry.hpp>

namespace marionette::game {

using HandHistory = History<Rigid, 288>;

struct Blow {
    double commitment = 1; ///< From 0, which does not wound, to 1 for a long and fast stroke of the arm.
    double edge = 1;       ///< 1 with the edge or the point, and 0 with the flat.
};

/// Judges a stroke that reaches a body now, `along` metres from the grip, and began at most `stroke_s` ago. A cut or
/// thrust made with the arm has commitment, as has a cut from far back. A waggle of the wrist or a slow push has none.
[[nodiscard]] Blow measure_blow(const HandHistory& hand, double stroke_s, double along, const Vec3& chest);

/// The share of a weapon's damage that a blow does.
[[nodiscard]] double force_of(const Blow& blow);

/// Whether a hand that was blocked `since_s` ago has wound up again or thrust, rather than just drawn back.
[[nodiscard]] bool is_new_stroke(const HandHistory& hand, double since_s, const Vec3& chest);

} // namespace marionette::game
