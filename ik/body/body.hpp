#pragma once

#include "ik/body/arm.hpp"
#include "ik/body/torso.hpp"

namespace marionette {

/// In the space of the head and the grips.
struct BodyPose {
    Rigid torso;
    std::array<ArmPose, 2> arms; ///< Left, then right.
};

/// A torso and two arms from a head and two OpenXR grip poses, left first.
class Body {
public:
    /// `seconds` since the last step, which may be zero. Only the torso's heading lags. Allocates nothing.
    BodyPose step(const Rigid& head, const std::array<Rigid, 2>& grips, SolverKind solver, double seconds);

    /// Forgets the past, as after a recentre.
    void reset();

private:
    Torso torso_;
    std::array<Arm, 2> arms_; ///< The left one is solved in a mirror.
};

} // namespace marionette
