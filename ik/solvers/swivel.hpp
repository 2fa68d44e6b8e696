#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// A rotation of a limb about the line from its root to its tip, which moves the elbow and leaves the tip in place.
struct Swivel {
    int root = no_link;
    Vec3 line{1, 0, 0};
    double angle = 0;
};

/// The swivel that points the limb's bend along its pole vector; zero if the bend or the pole lies along the line. The
/// limb is the links that move only this end effector. With an orientation goal, its tip is the last joint.
[[nodiscard]] Swivel swivel_to_pole(const Linkage& linkage, const Effector& effector);

/// Applies `fraction` of the swivel to the joints at the limb's root, as far as limits allow, and updates all frames.
void apply_swivel(Linkage& linkage, const Swivel& swivel, double fraction);

} // namespace marionette::ik
