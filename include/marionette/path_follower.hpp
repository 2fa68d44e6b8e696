// Inverse kinematics along a path of targets, with no jumps.
#pragma once

#include <marionette/solver.hpp>

namespace marionette {

/// A `Solver` that remembers the path so far. It keeps away from joint limits in the null space. If it is blocked all
/// the same, it looks for another solution and moves there in bounded steps, with the status `blocked` until it
/// arrives. It is deterministic, and allocates only in its constructor.
class PathFollower {
public:
    explicit PathFollower(Skeleton skeleton, InstructionSet set = InstructionSet::fastest);
    PathFollower(PathFollower&&) noexcept;
    PathFollower& operator=(PathFollower&&) noexcept;
    ~PathFollower();

    /// Solves for the path's next point, given the pose that the last call returned. A solution that follows on from
    /// the last is taken whole, unless it is near a singular pose. Toward any other, a joint's step is at most 0.3 rad,
    /// or if more, 5 rad for each chain length and 2 for each radian that a target moves. A target that jumps by a
    /// tenth of the chain's length or 0.25 rad lifts the bound.
    ///
    /// A new path starts with `SolveMode::search`, any other pose, or other end effectors, base or locks. Such a call
    /// is plain `Solver::solve`, as is any with a textbook solver or with `max_iterations` under 100.
    Solution solve(const Problem& problem, std::span<Transform> pose);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace marionette
