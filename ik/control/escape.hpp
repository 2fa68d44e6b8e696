#pragma once

#include "ik/control/braking.hpp"
#include "ik/control/differential_ik.hpp"
#include "ik/control/route_planner.hpp"

namespace marionette::ik {

/// Frees one group of arms from a local minimum, such as a wrist that has wound up against its limit. When the tools
/// have stalled short of their goals, it searches for another solution, finds a clear route to it in joint space, and
/// leads the joints there. The work is spread over many steps.
class Escape {
public:
    /// All three must outlive it. It uses `avoidance` and `ik` as scratch, so it must step before the robot does.
    Escape(const Mechanism& mechanism, CollisionAvoidance& avoidance, DifferentialIk& ik, int group);

    /// The pose that the robot started in, which is the first place to look for a solution.
    void set_home(std::span<const double> values);
    void cancel();

    /// `tools` are as of the last step.
    void step(const JointState& state, std::span<const std::optional<ToolGoal>> goals,
              std::span<const ToolStatus> tools, double dt);

    /// While it is, the group follows `lead` and not its goals.
    [[nodiscard]] bool is_moving() const { return phase_ == Phase::moving; }
    /// Sets the velocities of the group's actuators.
    void lead(const JointState& state, std::span<double> velocities) const;

private:
    enum class Phase : std::uint8_t { watching, searching, routing, moving };

    /// The largest errors among the group's tools.
    struct Miss {
        double position = 0;
        double angle = 0;

        [[nodiscard]] double cost() const;
    };

    [[nodiscard]] bool has_stalled(const JointState& state, const Miss& miss, bool is_blocked, double dt);
    void search(const JointState& state, const Miss& miss);
    void seed(const JointState& state);
    /// One iteration of IK on `solution_`. False if it has converged.
    bool refine(double posture_gain);
    [[nodiscard]] bool is_worth_moving(const JointState& state, const Miss& miss) const;
    void route(const JointState& state);
    /// The waypoints that are left, and then the solution.
    [[nodiscard]] std::span<const double> stop_on_route(std::size_t index) const;
    void move(const JointState& state, double dt);
    void enter(Phase phase);

    const Mechanism& mechanism_;
    CollisionAvoidance& avoidance_;
    DifferentialIk& ik_;
    int group_;
    std::vector<int> actuators_; ///< The group's.
    RoutePlanner planner_;
    std::vector<double> home_;

    Phase phase_ = Phase::watching;
    std::vector<std::optional<ToolGoal>> goals_; ///< Only the group's.
    double recent_cost_ = 0;                     ///< Low-passed.
    double stalled_s_ = 0;
    Rigid searched_for_; ///< One goal, when the search began.
    int seeds_ = 0;      ///< Tried since then.
    int iterations_ = 0; ///< From this seed.
    std::vector<double> solution_;
    Miss solution_miss_;
    double least_seconds_left_ = 0;
    std::minstd_rand random_;
    std::vector<double> step_;
    std::vector<Range> bounds_;
};

} // namespace marionette::ik
