#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette {

/// One pass from the root outward, in which each link makes part of the move that is best for its effectors while the
/// others hold still. `caution`, from 0 to 1, holds back links with little leverage. Frames stay up to date.
void sweep(Linkage& linkage, double caution);

/// One pass in which each link points its own bone at the target. For a linkage with one effector and no slider.
void stretch(Linkage& linkage);

} // namespace marionette
