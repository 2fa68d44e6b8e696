// A rest pose is a poor start for an arm: it is often singular, with the arm straight, or on a limit.
#include "ik/model/robot_steps.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/solver.hpp>

#include <cmath>
#include <numbers>

namespace marionette::ik {
namespace {

constexpr int attempts = 48;
constexpr double half_span_m = 0.3; // Of two tools, so that one person's hands reach both.

using Values = std::vector<double>;

class ReadyPoseFinder {
public:
    ReadyPoseFinder(const Skeleton& skeleton, const Robot& robot, bool has_legs)
        : skeleton_(skeleton), robot_(robot), neutral_(neutral_values(has_legs)), solver_(skeleton),
          checker_(skeleton, robot.tasks, robot.limits, neutral_) {}

    /// With its tool in front and pointing down, if it has the joints for that.
    Values for_one_arm() {
        const RobotArm& arm = robot_.arms.front();
        const Values usual = scattered(0.3, 0);
        const std::vector<Transform> frames = frames_at(skeleton_, usual);
        const double length = length_of(arm, arm.joints.front());
        Vec3 place = frames[arm.joints.front()].position + length * Vec3{0.45, 0, 0.08};
        place.z = std::max(place.z, robot_.table.value_or(-HUGE_VAL) + 0.2 * length);
        constexpr std::size_t joints_for_any_pose = 6;
        if (arm.joints.size() >= joints_for_any_pose) {
            const Quat down = shortest_arc(approach_axis(arm, frames), {0, 0, 1});
            for (int attempt = 0; attempt < attempts; ++attempt) {
                // A tool may face any way about its approach, so try each quarter turn.
                const Quat turn = glm::angleAxis(attempt * half_turn / 2, Vec3{0, 0, 1}) * Quat{0, 1, 0, 0} * down;
                consider({{arm.effector, place, turn}}, scattered(0.4, attempt), length);
            }
        }
        if (!best_ && is_clear(usual)) {
            return usual;
        }
        for (int attempt = 0; attempt < attempts && !best_; ++attempt) {
            consider({{arm.effector, place}}, scattered(0.4, attempt), length);
        }
        return best_.value_or(usual);
    }

    /// With its joints mid-range, a robot's arms may be too far apart, so bring them in.
    Values for_several_arms() {
        std::vector<Goal> goals;
        const std::vector<Transform> frames = frames_at(skeleton_, neutral_);
        for (const RobotArm& arm : robot_.arms) {
            Vec3 tool = frames[arm.effector].position;
            tool.y = std::clamp(tool.y, -half_span_m, half_span_m);
            tool.z = std::max(tool.z, robot_.table.value_or(-HUGE_VAL) + 0.1);
            goals.push_back({arm.effector, tool});
        }
        for (int attempt = 0; attempt < attempts; ++attempt) {
            if (Values values = scattered(attempt == 0 ? 0 : 0.4, attempt);
                solve(goals, {}, values), is_clear(values)) {
                return values;
            }
        }
        return neutral_;
    }

    /// Upright, with each hand in front of its shoulder and a little below it.
    Values for_a_humanoid() {
        std::vector<int> shared;
        std::vector<Goal> goals;
        const std::vector<Transform> frames = frames_at(skeleton_, neutral_);
        for (const RobotArm& arm : robot_.arms) {
            const auto own = std::ranges::find_if(arm.joints, [&](int joint) { return arms_through(joint) == 1; });
            shared.insert(shared.end(), arm.joints.begin(), own);
            if (own != arm.joints.end()) {
                const Vec3& shoulder = frames[*own].position;
                Vec3 hand = shoulder + length_of(arm, *own) * Vec3{0.58, std::copysign(0.16, shoulder.y), -0.36};
                hand.y = std::clamp(hand.y, -half_span_m, half_span_m);
                hand.z = std::max(hand.z, robot_.table.value_or(-HUGE_VAL) + 0.1);
                goals.push_back({.effector = arm.effector, .position = hand});
            }
        }
        for (int attempt = 0; attempt < attempts; ++attempt) {
            Values values = scattered(attempt == 0 ? 0 : 0.2, attempt);
            for (const int joint : shared) {
                values[joint] = neutral_[joint];
            }
            if (solve(goals, shared, values, neutral_) && is_clear(values)) {
                return values;
            }
        }
        return neutral_;
    }

    [[nodiscard]] const Values& neutral() const { return neutral_; }

private:
    /// A humanoid is built to stand with its joints at zero. Other arms are mid-range, and grippers are open.
    [[nodiscard]] Values neutral_values(bool has_legs) const {
        Values values = values_at_rest(skeleton_);
        for (const RobotArm& arm : robot_.arms) {
            for (const int joint : arm.joints) {
                values[joint] = has_legs && robot_.arms.size() > 1 ? values[joint] : middle_values(skeleton_[joint])[0];
            }
            for (const Jaw& jaw : arm.jaws) {
                values[jaw.joint] = jaw.open;
            }
        }
        return values;
    }

    /// The arms' hinges are shifted by up to `spread` of their half-ranges, differently for each seed.
    [[nodiscard]] Values scattered(double spread, int seed) const {
        Values values = neutral_;
        for (const RobotArm& arm : robot_.arms) {
            for (const int index : arm.joints) {
                const Range& range = skeleton_[index].limits[0];
                const double scatter = std::sin((seed + 1) * (index + 1) * std::numbers::phi * 10);
                if (skeleton_[index].kind == JointKind::hinge) {
                    values[index] =
                        range.clamp(neutral_[index] + spread * scatter * std::min(range.width() / 2, half_turn));
                }
            }
        }
        return values;
    }

    [[nodiscard]] int arms_through(int joint) const {
        return static_cast<int>(std::ranges::count_if(
            robot_.arms, [&](const RobotArm& arm) { return std::ranges::count(arm.joints, joint) > 0; }));
    }

    [[nodiscard]] double length_of(const RobotArm& arm, int first_joint) const {
        double length = 0;
        for (int joint = arm.effector; joint != first_joint; joint = skeleton_[joint].parent) {
            length += glm::length(local_transform(skeleton_[joint], {neutral_[joint]}).position);
        }
        return length;
    }

    /// The tool's own axis that points out of the wrist. By convention that is Z, but X is common too.
    [[nodiscard]] Vec3 approach_axis(const RobotArm& arm, std::span<const Transform> frames) const {
        const Transform& tool = frames[arm.effector];
        Vec3 out{0};
        for (auto joint = arm.joints.rbegin(); joint != arm.joints.rend() && glm::length(out) < 1e-3; ++joint) {
            out = glm::conjugate(tool.orientation) * (tool.position - frames[*joint].position);
        }
        const int last = arm.joints.back();
        const Vec3 roll = glm::conjugate(tool.orientation) * frames[last].orientation * skeleton_[last].axis;
        // A last joint that rolls the tool shows the axis better than the offset, which may be to one side.
        const bool rolls = std::abs(glm::dot(roll, out)) > 0.5 * glm::length(out);
        const Vec3 size = glm::abs(rolls ? roll : out);
        const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.x >= size.y ? 0 : 1;
        return unit_axis(axis) * (out[axis] < 0 ? -1.0 : 1.0);
    }

    bool solve(std::span<const Goal> goals, std::span<const int> locked, Values& values, const Values& near = {}) {
        Pose pose(skeleton_.size());
        Pose preferred(near.size());
        set_pose(skeleton_, values, pose);
        if (!near.empty()) {
            set_pose(skeleton_, near, preferred);
        }
        std::vector<int> held(locked.begin(), locked.end());
        for (int joint = 0; joint < skeleton_.size(); ++joint) {
            if (value_count(skeleton_[joint].kind) > 1) { // Such as a floating base, which no controller moves.
                held.push_back(joint);
            }
        }
        const SolveMode mode = near.empty() ? SolveMode::follow : SolveMode::search;
        const Problem problem{
            .goals = goals, .mode = mode, .locked = held, .max_iterations = 2000, .preferred = preferred};
        const bool reached = solver_.solve(problem, pose).status == SolveStatus::reached;
        for (int joint = 0; joint < skeleton_.size(); ++joint) {
            values[joint] = value_count(skeleton_[joint].kind) == 1 ? values_of(skeleton_[joint], pose[joint])[0] : 0;
        }
        return reached;
    }

    /// Keeps the clear solution with its joints nearest to their middles, and its elbow up.
    void consider(const std::vector<Goal>& goals, Values values, double length) {
        if (!solve(goals, {}, values)) {
            return;
        }
        const std::vector<Transform> frames = frames_at(skeleton_, values);
        double cost = 0;
        for (const int joint : robot_.arms.front().joints) {
            const double half_width = std::clamp(skeleton_[joint].limits[0].width() / 2, 1e-6, full_turn);
            cost += std::pow((values[joint] - neutral_[joint]) / half_width, 2) - frames[joint].position.z / length;
        }
        if (cost < least_cost_ && is_clear(values)) {
            least_cost_ = cost;
            best_ = std::move(values);
        }
    }

    bool is_clear(const Values& values) { return !checker_.find_collision(values); }

    const Skeleton& skeleton_;
    const Robot& robot_;
    Values neutral_;
    Solver solver_;
    Controller checker_;
    std::optional<Values> best_;
    double least_cost_ = HUGE_VAL;
};

} // namespace

std::vector<double> find_ready_pose(const Skeleton& skeleton, const Robot& robot, bool has_legs) {
    ReadyPoseFinder finder(skeleton, robot, has_legs);
    if (robot.arms.size() == 1) {
        return robot.arms.front().joints.empty() ? finder.neutral() : finder.for_one_arm();
    }
    return has_legs ? finder.for_a_humanoid() : finder.for_several_arms();
}

} // namespace marionette::ik
