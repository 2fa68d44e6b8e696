// One end effector's kinematics on plain joint values, a pose or a batch at a time.
#pragma once

#include <marionette/solver.hpp>

namespace marionette {

/// The spans are read during `Chain::solve` and not kept.
struct ChainTargets {
    std::span<const Rigid> poses; ///< In the skeleton's space. An orientation may have any length but zero.
    /// Values to start from: none for the middle of each range, one set for all targets, or a set for each.
    std::span<const double> starts;
    double tolerance = 1e-5;           ///< In the skeleton's unit, and in radians.
    bool oriented = true;              ///< False solves for positions alone.
    std::optional<int> max_iterations; ///< For each target, as in `Problem`.
};

/// The joints between a skeleton's root and one end effector. A set of values has `size()` numbers, root first; a batch
/// is such sets one after another. Mimics follow their sources, and all other joints stay at rest.
///
/// Sizes that do not match throw std::invalid_argument. Only the constructor allocates. The const functions may be
/// called from any number of threads; for `solve`, give each thread its own copy.
class Chain {
public:
    /// Throws std::invalid_argument if the effector is not in the skeleton, or no joint moves it.
    Chain(const Skeleton& skeleton, int effector, InstructionSet set = InstructionSet::fastest);
    Chain(const Chain&);
    Chain& operator=(const Chain&);
    Chain(Chain&&) noexcept;
    Chain& operator=(Chain&&) noexcept;
    ~Chain();

    [[nodiscard]] int size() const;
    /// For each value, its joint. A ball appears three times and a free joint six, in the order of `JointValues`. A
    /// mimic is replaced by its source, which appears once.
    [[nodiscard]] std::span<const int> joints() const;
    [[nodiscard]] std::span<const Range> limits() const;

    /// The end effector's pose for each set of values. Limits are not applied.
    void forward(std::span<const double> values, std::span<Rigid> poses) const;

    /// For each set of values, a matrix of 6 rows and `size()` columns, row after row. It gives the end effector's
    /// linear and then its angular velocity, along the skeleton's axes, from the rates of the values.
    void jacobian(std::span<const double> values, std::span<double> matrices) const;

    /// Searches for each target on its own, as `SolveMode::search` does, so no answer depends on the rest of the batch.
    /// For one that is missed, `values` has the closest pose found. Throws std::invalid_argument for a number that is
    /// not finite, or a tolerance that is not above zero.
    void solve(const ChainTargets& targets, std::span<double> values, std::span<bool> reached);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace marionette
