#pragma once

#include "ik/solvers/linkage_builder.hpp"
#include "ik/solvers/vector/kernels.hpp"

namespace marionette::ik {

/// Shorter chains are left to the general path, which may use a closed form.
inline constexpr int min_chain_joints = 4;
inline constexpr int min_kernel_budget = 8;

/// Whether the end effector hangs from a few hinges and sliders, none of them a mimic, as on a robot arm.
[[nodiscard]] bool is_short_serial_chain(const Problem& problem, const Skeleton& skeleton);

/// The Jacobian solver's fast path for one end effector on a short chain of hinges and sliders. The chain is compiled
/// to a table for the SIMD kernel, which depends on nothing that `is_compiled_for` does not compare.
class CompiledChain {
public:
    CompiledChain(const Skeleton& skeleton, InstructionSet set);

    /// Whether the cached table has this end effector, kind of goal, base and locks, and `pose` differs from the
    /// compiled pose only in the chain's joint values.
    [[nodiscard]] bool is_compiled_for(const Problem& problem, std::span<const Transform> pose) const;
    /// `pose` must be within limits. Overwrites `linkage`. False if too few joints can move, or one is mimicked.
    bool compile(const Problem& problem, std::span<const Transform> pose, LinkageBuilder& builder, Linkage& linkage);

    /// Uses at most three quarters of the budget, so that the general path can still find the closest pose.
    ChainResult solve(const Problem& problem, Budget budget, std::span<Transform> pose) const;

    /// What `solve` gives the kernel.
    [[nodiscard]] ChainTask task_for(const Problem& problem, Budget budget) const;
    [[nodiscard]] const ChainTable& table() const { return table_; }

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
    std::vector<ByteRun> constant_bytes_; ///< The bytes of a pose that the chain does not change.
};

} // namespace marionette::ik
