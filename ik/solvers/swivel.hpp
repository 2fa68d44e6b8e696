#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// A turn of a limb about the line from its root to its tip, which moves the bend and leaves the tip in place.
struct Swivel {
    int root = no_link;
    Vec3 line{1, 0, 0};
    double angle = 0;
};

/// The swivel that points the bend of the effector's limb at its pole; no angle if either has no clear side.
/// The limb is the links that move this effector alone, and with an orientation goal it ends at the last joint.
[[nodiscard]] Swivel swivel_to_pole(const Linkage& linkage, const Effector& effector);

/// Turns the joints at the limb's root by that share of the swivel, as far as they can, and places everything.
void apply_swivel(Linkage& linkage, const Swivel& swivel, double share);

} // namespace marionette::ik
