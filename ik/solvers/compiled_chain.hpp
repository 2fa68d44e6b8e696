#pragma once

#include "ik/solvers/linkage_builder.hpp"
#include "ik/solvers/vector/kernels.hpp"

namespace marionette::ik {

/// The Jacobian solver's fast path: one effector on a short chain of hinges and sliders, as a table for the vector
/// kernel. The table is kept between solves, and depends on nothing that `fits` does not compare.
class CompiledChain {
public:
    CompiledChain(const Skeleton& skeleton, InstructionSet set);

    /// Whether the problem asks for nothing that the kernel lacks.
    [[nodiscard]] static bool suits(const Problem& problem);
    /// Whether the table is for this chain, and the pose differs from the one compiled only in the chain's values.
    [[nodiscard]] bool fits(const Problem& problem, std::span<const Transform> pose) const;
    /// A quick look at the joints above the effector, which rules out most of what `compile` would.
    [[nodiscard]] bool may_compile(const Problem& problem) const;
    /// For a pose within limits. False if the linkage, which it overwrites, is no such chain.
    bool compile(const Problem& problem, std::span<const Transform> pose, LinkageBuilder& builder, Linkage& linkage);

    /// Spends part of the budget, and leaves the rest for the general solver to find the closest pose with.
    ChainResult solve(const Problem& problem, int budget, std::span<Transform> pose) const;

private:
    struct ByteRun {
        std::size_t first = 0;
        std::size_t size = 0;
    };

    void fill_frames(const Linkage& linkage);
    void fill_values(const Linkage& linkage);

    const Skeleton& skeleton_;
    const Kernels& kernels_;
    ChainTable table_;
    Quat effector_from_last_{1, 0, 0, 0};
    Vec3 root_{0};
    double reach_ = 0;

    Goal goal_;
    int base_ = no_joint;
    std::vector<int> locked_;
    Pose pose_;
    std::vector<ByteRun> still_; ///< The parts of a pose that the chain does not move.
};

} // namespace marionette::ik
