#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette {

/// One pass from the root outward, in which each link makes part of the move that is best for its effectors while the
/// others hold still. `caution`, from 0 to 1, holds back links with little leverage. Frames stay up to date.
void sweep(Linkage& linkage, double caution);

/// One pass in which each joint turns its own bone, to leave it `bend` times as far off the line from the root to the
/// target as it is off the line to the effector now. For a linkage with one effector and no slider.
void stretch(Linkage& linkage, double bend);

} // namespace marionette
