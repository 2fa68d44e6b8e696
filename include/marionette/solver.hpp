// Inverse kinematics on any skeleton: one problem type and one result type for every method.
#pragma once

#include <marionette/skeleton.hpp>

#include <memory>

namespace marionette {

/// The target of one end effector, in the skeleton's space. It needs a position, an orientation or both.
struct Goal {
    int effector = no_joint;
    std::optional<Vec3> position;
    std::optional<Quat> orientation; ///< Any length but zero.
    std::optional<Vec3> pole;        ///< Pole vector: where the elbow or knee should point, if the goals allow.
    double weight = 1;               ///< Its priority when goals conflict. Zero disables the goal.
};

/// The textbook solvers are for teaching. They take one goal, a position, and never restart.
enum class SolverKind { automatic, analytic, ccd, fabrik, jacobian, ccd_textbook, fabrik_textbook };

enum class SolveMode {
    follow, ///< Warm-starts from the given pose, so that a small move of the target gives a small move of the pose.
    search, ///< Also restarts from a fixed sequence of other poses when caught in a local minimum.
};

/// The spans are read during `Solver::solve` and not kept.
struct Problem {
    std::span<const Goal> goals; ///< At most as many as the skeleton has joints.
    SolverKind solver = SolverKind::automatic;
    SolveMode mode = SolveMode::follow;
    int base = no_joint;         ///< The highest joint that may move; by default the root.
    std::span<const int> locked; ///< Joints that must not move. Locking a mimic locks its source.
    /// In the skeleton's unit for positions, and radians for angles. By default 1e-5 of the chain's length, and 1e-5.
    std::optional<double> tolerance;
    /// Restarts included. By default 2,000 when following and 50,000 when searching, where restarts get only about
    /// 2,500 of them. With a number given here, they get three quarters.
    std::optional<int> max_iterations;
    /// A pose to approach in the null space of the goals, or empty. Only the Jacobian solver supports it.
    std::span<const Transform> preferred;
};

enum class SolveStatus {
    reached,
    out_of_reach,      ///< The bones are too short, or cannot fold that far.
    blocked,           ///< A local minimum: joint limits, locks or other goals are in the way.
    out_of_iterations, ///< The budget ran out before it converged.
    unsupported,       ///< This solver cannot do what is asked. The pose is unchanged.
    invalid_input,     ///< The pose is unchanged.
};

struct Solution {
    SolveStatus status = SolveStatus::invalid_input;
    double position_error = 0; ///< The largest among the goals, measured on the pose returned.
    double angle_error = 0;    ///< The largest among the goals, in radians.
    int iterations = 0;
    std::string_view refusal; ///< The reason for `unsupported` or `invalid_input`. A string literal.
};

[[nodiscard]] std::string_view name_of(SolverKind kind);
[[nodiscard]] std::string_view name_of(SolveStatus status);

/// Which build of the SIMD kernels runs. Their results may differ by rounding.
enum class InstructionSet {
    fastest,  ///< AVX2 and FMA where the processor has them.
    portable, ///< Only the architecture's baseline instructions.
};

/// Inverse kinematics on one skeleton. It allocates only in its constructor, and no result depends on an earlier solve.
/// Use one for each thread. Like `forward_kinematics`, it is not exact under mirroring or non-uniform scales, so bake
/// those into the offsets first.
class Solver {
public:
    explicit Solver(Skeleton skeleton, InstructionSet set = InstructionSet::fastest);
    Solver(Solver&&) noexcept;
    Solver& operator=(Solver&&) noexcept;
    ~Solver();

    /// Clamps `pose` to the joint limits, then moves it to meet the goals, or as close to them as it can.
    Solution solve(const Problem& problem, std::span<Transform> pose);

private:
    class Workspace;
    std::unique_ptr<Workspace> workspace_;
};

} // namespace marionette
