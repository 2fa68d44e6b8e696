#pragma once

#include "ik/body/estimate.hpp"

#include <marionette/body.hpp>
#include <marionette/solver.hpp>

namespace marionette::ik {

/// In arm lengths: how far an estimate may move a shoulder from rest, and how much farther it may move to reach.
inline constexpr double max_shoulder_shift = 0.24;
inline constexpr double max_shoulder_reach = 0.16;

/// Makes an anatomically possible right arm from an estimate. Everything is in the torso's frame.
class Arm {
public:
    explicit Arm(const Proportions& body);

    /// Puts the wrist at `hand`, or as near as the arm and shoulder allow. Near a singularity the arm's speed is
    /// limited, unless `seconds` is zero. An iterative `solver` warm-starts from the last pose. Allocates nothing.
    const ArmPose& reach(const Rigid& hand, const ArmEstimate& estimate, SolverKind solver, double seconds);

private:
    [[nodiscard]] Vec3 place_shoulder(const Vec3& wrist, const ArmEstimate& estimate) const;
    [[nodiscard]] double span_for(double distance) const;
    [[nodiscard]] double swivel_to_clear_torso(const Vec3& pole, const Vec3& line, const Vec3& shoulder,
                                               double span) const;
    void bend(const Vec3& line, double span, const Vec3& pole, SolverKind solver);

    struct Aim {
        Vec3 line;
        Vec3 pole;
    };

    Proportions body_;
    double shortest_span_;
    Solver solver_;
    std::array<Transform, 3> joints_; ///< The shoulder's ball, the elbow's hinge and the wrist.
    std::optional<Aim> last_;
    double clearance_ = 0; ///< The swivel that keeps the elbow out of the torso.
    ArmPose pose_;
};

} // namespace marionette::ik
