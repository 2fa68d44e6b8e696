#pragma once

#include "app/sandbox/scenes/robot/settings.hpp"

namespace marionette::sandbox::robot {

/// Moves a robot's joints toward targets in its own frame: by the controller, or with no limits at all by a solver.
class Steering {
public:
    Steering(const Model& model, const FirstRobot& setup, double max_acceleration);

    /// Limits are on until this says otherwise. They start again from rest.
    void set_limited(bool limited);
    void step(SolverKind solver, double dt);
    /// With no targets, for any length of time.
    void brake(double seconds);

    [[nodiscard]] bool is_limited() const { return limited_; }
    [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
    [[nodiscard]] const Robot& robot() const { return robot_; }
    [[nodiscard]] const Pose& pose() const { return pose_; }
    /// These three are by joint.
    [[nodiscard]] std::span<const Transform> frames() const { return frames_; }
    [[nodiscard]] std::span<const double> values() const { return values_; }
    [[nodiscard]] std::span<const double> velocities() const { return velocities_; }
    [[nodiscard]] Rigid tool(std::size_t arm) const { return frames_[robot_.arms[arm].effector].rigid(); }
    /// With no limits, nothing hinders a tool.
    [[nodiscard]] ToolStatus status(std::size_t arm) const {
        return limited_ ? controller_.tools()[arm] : ToolStatus{};
    }
    [[nodiscard]] std::span<const LinkContact> contacts() const {
        return limited_ ? controller_.contacts() : std::span<const LinkContact>();
    }
    /// How far an arm's jaws are closed, from 0 to 1.
    [[nodiscard]] double closure(std::size_t arm) const;
    /// Why the chosen solver cannot take this robot, or empty. `auto` then stands in for it.
    [[nodiscard]] std::string_view refusal() const { return refusal_; }
    [[nodiscard]] std::optional<LinkContact> find_collision() { return controller_.find_collision(values_); }

    /// For each arm. One with no target stops, and so do jaws with no closure.
    std::vector<std::optional<Rigid>> targets;
    std::vector<std::optional<double>> closures;

private:
    void set_goals();
    void solve(SolverKind solver, double dt);

    Skeleton skeleton_;
    Robot robot_;
    Controller controller_;
    bool limited_ = true;
    std::vector<std::optional<double>> jaw_targets_;
    std::vector<double> values_;
    std::vector<double> velocities_;
    Pose pose_;
    std::vector<Transform> frames_;

    Solver solver_;
    SolverKind chosen_ = SolverKind::automatic;
    std::string_view refusal_;
    std::vector<int> locked_; ///< A floating base, which only a solver could move.
    std::vector<Goal> goals_;
    std::vector<Goal> settled_for_; ///< While the goals are these, there is nothing to solve.
};

} // namespace marionette::sandbox::robot
