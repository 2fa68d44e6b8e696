#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// Makes `share` of the move of one link that best takes these points to their targets, and leaves its frame stale.
/// Of links that are tied together, the leader moves all for the sake of their effectors.
void move_link(Linkage& linkage, int index, std::span<const Effector> effectors, double share, double caution);

/// One pass from the root outward, in which each link makes part of the move that is best for its effectors while the
/// others hold still. `caution`, from 0 to 1, holds back links with little leverage. Frames stay up to date.
void sweep(Linkage& linkage, double caution);

/// Whether `stretch` applies.
[[nodiscard]] bool can_stretch(const Linkage& linkage);

/// How much longer the chain is than the distance from its root to that place.
[[nodiscard]] double slack_at(const Linkage& linkage, const Rigid& place);

/// One pass in which each joint turns its own bone, to leave it `bend` times as far off the line from the root to the
/// target as it is off the line to the effector now. For a linkage with one effector and no slider.
void stretch(Linkage& linkage, double bend);

} // namespace marionette::ik
