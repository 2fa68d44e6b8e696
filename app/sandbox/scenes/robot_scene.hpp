#pragma once

#include "app/sandbox/scene.hpp"
#include "app/sandbox/scenes/robot.hpp"

#include <marionette/solver.hpp>

namespace marionette::sandbox {

/// A robot at its true size, whose tools follow the hands in position and orientation.
class RobotScene final : public Scene {
public:
    /// `robot` must outlive it.
    RobotScene(const Robot& robot, const Rigid& eyes);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    [[nodiscard]] bool eases() const override { return true; }
    [[nodiscard]] std::span<Target> targets() override { return targets_; }
    [[nodiscard]] const Skeleton& skeleton(std::size_t /*target*/) const override { return robot_.skeleton; }
    [[nodiscard]] const Pose& pose(std::size_t /*target*/) const override { return shown_; }
    [[nodiscard]] int joint_count(std::size_t target) const override;
    void set_joint_count(std::size_t /*target*/, int /*joints*/) override {}
    [[nodiscard]] std::string trace_fields() const override;

    [[nodiscard]] const Robot& robot() const { return robot_; }
    /// The arms' joints that are within a twentieth of their range of a limit.
    [[nodiscard]] std::span<const int> near_limit() const { return near_limit_; }
    /// Why the chosen solver was passed over for `auto`; empty if it was not.
    [[nodiscard]] std::string_view refusal() const { return refusal_; }

private:
    void drop_slack(const Feedback& feedback);
    void solve(SolverKind solver);
    void work_jaws(const Input& input);
    void update_frames();
    void watch_limits(Feedback& feedback);
    void draw_tool(std::size_t arm, const scenery::Shapes& shapes, DrawList& list) const;

    const Robot& robot_;
    Solver solver_;
    Rigid world_from_robot_;
    std::vector<Target> targets_;
    std::vector<Goal> goals_;
    std::vector<Goal> settled_for_; ///< While the goals are these, there is nothing to solve.
    std::vector<float> closed_;     ///< Of each arm's jaws, from 0 to 1.
    Pose goal_;
    Pose shown_;
    std::vector<Transform> frames_; ///< In the robot's space.
    std::vector<int> near_limit_;
    std::string_view refusal_;
};

} // namespace marionette::sandbox
