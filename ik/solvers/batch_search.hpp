#pragma once

#include "ik/solvers/compiled_chain.hpp"

namespace marionette::ik {

/// Searches for many targets of one compiled chain, each in its own SIMD lane.
class BatchSearch {
public:
    using GoalFor = std::function<Goal(std::size_t index)>;
    using Finish = std::function<void(std::size_t index, bool reached, int iterations)>;

    /// `joints` has the joint of each value in a set. Every goal has a position, and an orientation if `is_oriented`.
    BatchSearch(const Skeleton& skeleton, int effector, std::span<const int> joints, bool is_oriented,
                InstructionSet set);

    /// Whether `Solver` would give such a search to the compiled chain.
    [[nodiscard]] bool supports(const Problem& problem) const;

    /// `values` has a start for each goal. Each is replaced by the closest pose found, before `finish` is called for
    /// it. `problem` gives the tolerance and the budget, of which a quarter is left for converging on a miss.
    void search(const Problem& problem, std::span<double> values, const GoalFor& goal_for, const Finish& finish) const;

private:
    const Kernels& kernels_;
    CompiledChain chain_;
    bool is_oriented_;
    std::size_t set_size_;
    std::vector<std::size_t> columns_; ///< The value of each joint of the table. Empty if the chain does not compile.
};

} // namespace marionette::ik
