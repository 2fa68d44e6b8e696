#pragma once

#include "ik/control/collision_avoidance.hpp"
#include "ik/control/quadratic_program.hpp"

namespace marionette::ik {

/// Of an error, the share that is corrected in a second while it is small.
inline constexpr double feedback_gain = 22;

struct ToolGoal {
    Rigid pose;
    Twist velocity;
    bool is_parked = false; ///< Nobody steers it. It only stays put while another arm moves a joint that they share.
};

/// From a tool to its goal.
struct ToolError {
    Vec3 position{0};
    Vec3 rotation{0}; ///< Without the part that the arm has no joint for.
};

/// Joint velocities for tool goals, as a quadratic program. With v for the velocities, it minimises
///
///     sum over joints of  weight (v - preferred)^2  +  sum over tasks of  |J v - wanted|^2 / damping.
///
/// Each task's damping grows with its error, as in Sugihara (2011). So an arm that cannot reach settles without
/// shaking, and a task that is missed pulls with a bounded force, which the position can outweigh entirely.
class DifferentialIk {
public:
    /// Both must outlive it. It obeys the dampers that `avoidance` has at the time.
    DifferentialIk(const Mechanism& mechanism, const CollisionAvoidance& avoidance);

    /// Finds the errors and Jacobians at the collision model's pose. A tool with no goal is free.
    void linearise(std::span<const std::optional<ToolGoal>> goals);

    /// Leaves a tool out of the solves until the next `linearise`.
    void free(std::size_t tool) { tasks_[tool].active = false; }

    /// On entry, `velocities` are the preferred ones; those of joint tasks are taken as given. With `in_time`, each
    /// error is closed no faster than the joints could brake for. Without, it is one Newton step.
    void solve(std::span<const Range> bounds, bool in_time, std::span<double> velocities);

    /// Moves `velocities` into narrower bounds, with the least change to the tools' motion, and within the dampers.
    void project(std::span<const Range> bounds, std::span<double> velocities);

    [[nodiscard]] const ToolError& error(std::size_t tool) const { return tasks_[tool].error; }
    /// Whether its joints can hardly move it toward its goal, as when the arm is stretched out.
    [[nodiscard]] bool is_singular(std::size_t tool) const;
    /// Whether it held back the last solve.
    [[nodiscard]] bool is_active(std::size_t damper) const { return program_.row_force(static_cast<int>(damper)) > 0; }
    [[nodiscard]] double bound_force(int actuator) const { return program_.bound_force(actuator); }

private:
    struct Task {
        bool active = false;
        ToolError error;
        Vec3 pull{0}; ///< The position error, without most of what points into an obstacle.
        Twist velocity;
        std::vector<Twist> jacobian; ///< By actuator.
        double position_weight = 0;
        double rotation_weight = 0;
    };

    void linearise(const Tool& tool, const ToolGoal& goal, Task& task) const;
    void slide_along_obstacles(const Tool& tool, Task& task) const;
    void start_program(std::span<const Range> bounds, std::span<const double> velocities);
    void add_to_hessian(std::size_t tool, double position_weight, double rotation_weight);
    /// Adds J' W `wanted` for one task to a vector.
    void add_pull(std::size_t tool, const Twist& wanted, std::span<double> sum) const;
    [[nodiscard]] double gain_for(std::size_t tool, const Twist& error);
    [[nodiscard]] double weight_of(int actuator) const;

    const Mechanism& mechanism_;
    const CollisionAvoidance& avoidance_;
    std::vector<Task> tasks_;
    QuadraticProgram program_;
    std::vector<double> step_;
};

} // namespace marionette::ik
