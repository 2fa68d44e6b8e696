// Inverse kinematics on any skeleton: one problem type and one result type for every method.
#pragma once

#include <marionette/skeleton.hpp>

#include <memory>

namespace marionette {

/// Where one joint should be, in the skeleton's space. It needs a position, an orientation or both.
struct Goal {
    int effector = no_joint;
    std::optional<Vec3> position;
    std::optional<Quat> orientation; ///< Any length but zero.
    std::optional<Vec3> pole;        ///< The direction that the limb should bend out in, as far as the goals allow.
    double weight = 1;               ///< Settles conflicts between goals. Zero switches the goal off.
};

enum class SolverKind { automatic, analytic, ccd, fabrik, jacobian };

enum class SolveMode {
    follow, ///< Goes downhill from the given pose, so a target that moves a little moves the pose a little.
    search, ///< Also starts again from other poses when stuck, always the same ones.
};

/// The spans are read during `Solver::solve` and not kept.
struct Problem {
    std::span<const Goal> goals; ///< At most as many as the skeleton has joints.
    SolverKind solver = SolverKind::automatic;
    SolveMode mode = SolveMode::follow;
    int base = no_joint;         ///< The highest joint that may move; by default the root.
    std::span<const int> locked; ///< Joints that keep the transform they come with. A mimic locks its source.
    /// In the skeleton's unit for positions, and radians for angles. By default 1e-5 of the chain's length, and 1e-5.
    std::optional<double> tolerance;
    /// Restarts included. By default 2,000 when following and 50,000 when searching.
    std::optional<int> max_iterations;
    /// A pose to stay near with the freedom that the goals leave, or empty. For the Jacobian solver.
    std::span<const Transform> preferred;
};

enum class SolveStatus {
    reached,
    out_of_reach,      ///< The bones are too short, or cannot fold that far.
    blocked,           ///< No closer pose was found: limits, locks or other goals are in the way.
    out_of_iterations, ///< It was still getting closer.
    unsupported,       ///< This solver cannot do what is asked. The pose is unchanged.
    invalid_input,     ///< The pose is unchanged.
};

struct Solution {
    SolveStatus status = SolveStatus::invalid_input;
    double position_error = 0; ///< The largest among the goals, measured on the pose returned.
    double angle_error = 0;    ///< Likewise, in radians.
    int iterations = 0;
    std::string_view refusal; ///< For `unsupported` and `invalid_input`: why, in words. Never dangles.
};

[[nodiscard]] std::string_view name_of(SolverKind kind);
[[nodiscard]] std::string_view name_of(SolveStatus status);

/// Which build of the vector code runs. Answers may differ between them by rounding.
enum class InstructionSet {
    fastest,  ///< AVX2 and FMA where the processor has them.
    portable, ///< What every processor of the architecture has.
};

/// Inverse kinematics on one skeleton. It takes all its memory when it is made, and no answer depends on an
/// earlier solve. Use one for each thread. It sees the skeleton as `forward_kinematics` does, so bake mirroring and
/// uneven scales into the offsets first.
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
