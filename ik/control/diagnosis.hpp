#pragma once

#include "ik/control/braking.hpp"
#include "ik/control/differential_ik.hpp"

namespace marionette::ik {

/// A tool that is farther than either of these from its goal misses it, and has a hindrance.
inline constexpr double missed_m = 0.003;
inline constexpr double missed_rad = 0.03;

/// Says what holds a robot back, from the constraints that were active in the last solve. So it must be asked before
/// `DifferentialIk::project`, after which the limits on acceleration hide the cause.
class Diagnosis {
public:
    /// All three must outlive it.
    Diagnosis(const Mechanism& mechanism, const CollisionAvoidance& avoidance, const DifferentialIk& ik)
        : mechanism_(mechanism), avoidance_(avoidance), ik_(ik) {}

    /// Sets the hindrance, and any joint that is at its limit, from the errors that `status` has. `wanted` are the
    /// velocities that the solve gave.
    void find_hindrance(std::size_t tool, const JointState& state, std::span<const double> wanted,
                        ToolStatus& status) const;

    /// Replaces `contacts` with at most one for each damper.
    void find_contacts(std::vector<LinkContact>& contacts) const;

private:
    [[nodiscard]] bool is_touching(std::size_t damper) const;
    /// The first pair that touches and that the tool's joints move, or null.
    [[nodiscard]] const CollisionPair* find_touching_pair(const Tool& tool) const;
    /// The joint that is pushed hardest against an end of its range, or `no_joint`.
    [[nodiscard]] int find_joint_at_limit(const Tool& tool, const JointState& state) const;
    [[nodiscard]] bool is_moving(const Tool& tool, std::span<const double> wanted) const;

    const Mechanism& mechanism_;
    const CollisionAvoidance& avoidance_;
    const DifferentialIk& ik_;
};

} // namespace marionette::ik
