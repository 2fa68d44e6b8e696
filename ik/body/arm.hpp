#pragma once

#include "ik/body/arm_pose.hpp"
#include "ik/solvers/solver.hpp"

#include <array>

namespace marionette {

/// How far a shoulder goes from its place, to reach a far wrist or to make room for a near one. In metres.
inline constexpr double most_shoulder_travel = 0.08;

/// A right arm, in the torso's axes, with the shoulder's resting place as the origin.
class Arm {
public:
    Arm();

    /// Puts the wrist at `hand`, or as far toward it as the arm and the shoulder go. CCD starts from the last pose;
    /// every other solver is the analytic one. A `hand` that is not finite keeps the last pose. Allocates nothing.
    const ArmPose& reach(const Rigid& hand, SolverKind solver);

    /// Forgets the last pose.
    void reset();

private:
    Skeleton skeleton_;
    Solver solver_;
    std::array<Transform, 3> joints_; ///< The shoulder's ball, the elbow's hinge and the wrist.
    ArmPose pose_;
};

} // namespace marionette
