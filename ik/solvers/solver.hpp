#pragma once

#include "ik/skeleton/skeleton.hpp"
#include "ik/solvers/instruction_set.hpp"
#include "ik/solvers/problem.hpp"

#include <memory>

namespace marionette {

/// Inverse kinematics on one skeleton. It takes all its memory when it is made, and no answer depends on an
/// earlier solve. Use one for each thread.
class Solver {
public:
    explicit Solver(Skeleton skeleton, InstructionSet set = InstructionSet::fastest);
    Solver(Solver&&) noexcept;
    Solver& operator=(Solver&&) noexcept;
    ~Solver();

    /// Brings `pose` within limits, then moves it to meet the goals, or as close as it can get.
    Solution solve(const Problem& problem, std::span<Transform> pose);

private:
    class Workspace;
    std::unique_ptr<Workspace> workspace_;
};

} // namespace marionette
