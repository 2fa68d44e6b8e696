// A rest pose is a poor start for an arm: it is often singular, with the arm straight, or on a limit. So several poses
// with the tools in front are found, and the one that leaves them the most room to move is taken.
#include "ik/model/robot_steps.hpp"
#include "ik/skeleton/rotation.hpp"
#include "ik/skeleton/rotation_vector.hpp"

#include <marionette/solver.hpp>

#include <cmath>
#include <numbers>

namespace marionette::ik {
namespace {

constexpr std::size_t joints_for_any_pose = 6;
constexpr double half_span_m = 0.3; // Of two tools, so that one person's hands reach both.

using Values = std::vector<double>;

/// An arm without the joints that it shares with another.
struct OwnArm {
    int effector = no_joint;
    std::vector<int> joints;
    Vec3 shoulder{0};
    double length = 0;
};

class ReadyPoseFinder {
public:
    ReadyPoseFinder(const Skeleton& skeleton, const Robot& robot, bool has_legs)
        : skeleton_(skeleton), robot_(robot), neutral_(neutral_values(has_legs && robot.arms.size() > 1)),
          frames_(frames_at(skeleton, neutral_)), solver_(skeleton),
          checker_(skeleton, robot.tasks, robot.limits, neutral_), best_(neutral_) {
        for (int joint = 0; joint < skeleton.size(); ++joint) {
            // A waist stays upright, and no controller moves a floating base.
            if (arms_through(joint) > 1 || value_count(skeleton[joint].kind) > 1) {
                locked_.push_back(joint);
            }
        }
        for (const RobotArm& arm : robot.arms) {
            add_own(arm);
        }
    }

    Values find() {
        if (arms_.size() == 1) {
            try_one_arm();
        } else if (arms_.size() == 2) {
            try_two_arms();
        }
        return best_; // More, such as the fingers of a hand, stay mid-range.
    }

private:
    /// Pointing down, if it has the joints for that.
    void try_one_arm() {
        const OwnArm& arm = arms_.front();
        if (arm.joints.size() >= joints_for_any_pose) {
            const Quat down = shortest_arc(approach_axis(arm), {0, 0, 1});
            constexpr std::array offsets{Vec3{0.45, 0, 0.08}, Vec3{0.35, 0, 0.08}, Vec3{0.42, 0, 0.3}};
            for (int attempt = 0; attempt < 84; ++attempt) {
                // A tool may face any way about its approach, so try each quarter turn.
                const Quat turn = glm::angleAxis(attempt * half_turn / 2, Vec3{0, 0, 1}) * Quat{0, 1, 0, 0} * down;
                const Vec3& offset = offsets[attempt % offsets.size()];
                const Goal goal{arm.effector, place_for(arm, offset), turn};
                if (Values values = scattered(0.4, attempt); solve({&goal, 1}, values).status == SolveStatus::reached) {
                    solve({&goal, 1}, values, neutral_);
                    consider(values, 6 * offset.z); // Or its high joints would always win.
                }
            }
        }
        if (least_cost_ < colliding_cost) {
            return;
        }
        for (const Vec3& offset : {Vec3{0.6, 0, 0.25}, Vec3{0.5, 0, 0.15}, Vec3{0.7, 0, 0}, Vec3{0.6, 0.3, 0}}) {
            try_places({{arm.effector, place_for(arm, offset)}}, std::abs(offset.y));
        }
    }

    /// Each hand in front of its shoulder, and a little below it. A few robots face -X.
    void try_two_arms() {
        for (const double ahead : {1, -1}) {
            for (const Vec3& offset :
                 {Vec3{0.58, 0.16, -0.36}, Vec3{0.7, 0.1, -0.15}, Vec3{0.5, 0.1, -0.1}, Vec3{0.4, 0.2, -0.55}}) {
                std::vector<Goal> goals;
                for (const OwnArm& arm : arms_) {
                    constexpr double wide_m = 0.15;
                    const double out = std::abs(arm.shoulder.y) < wide_m ? std::copysign(1, arm.shoulder.y) : 0;
                    Vec3 hand = place_for(arm, offset * Vec3{ahead, out, 1});
                    hand.y = std::clamp(hand.y, -half_span_m, half_span_m);
                    goals.push_back({arm.effector, hand});
                }
                try_places(goals, ahead > 0 ? 0 : 20);
            }
        }
    }

    /// Spare joints go as near as they can to the neutral pose, to the middles of their ranges, or to a pose with the
    /// wrists bent one way or the other, as many wrists are singular when straight.
    void try_places(const std::vector<Goal>& goals, double extra_cost) {
        constexpr double bend_rad = 0.55;
        for (int attempt = 0; attempt < 8; ++attempt) {
            Values near = attempt == 1 || attempt == 3 ? scattered(0, 0) : neutral_;
            for (std::size_t arm = 0; arm < arms_.size() && attempt >= 4; ++arm) {
                if (const std::vector<int>& joints = arms_[arm].joints; joints.size() >= joints_for_any_pose) {
                    const int wrist = joints[joints.size() - 2];
                    near[wrist] = skeleton_[wrist].limits[0].clamp(near[wrist] +
                                                                   ((attempt >> arm) % 2 == 0 ? bend_rad : -bend_rad));
                }
            }
            Values values = attempt == 2 || attempt == 3 ? scattered(0.4, attempt) : near;
            const double miss = solve(goals, values, near).position_error / arms_.front().length;
            const double oddness = attempt >= 1 && attempt <= 3 ? 10 : 0; // These can be lopsided, so they come last.
            consider(values, extra_cost + oddness + 100 * miss + wrist_cost(values));
        }
    }

    /// High where the axes on either side of a wrist's middle joint line up.
    [[nodiscard]] double wrist_cost(const Values& values) const {
        const std::vector<Transform> frames = frames_at(skeleton_, values);
        const auto axis = [&](int joint) { return frames[joint].orientation * skeleton_[joint].axis; };
        double cost = 0;
        for (const OwnArm& arm : arms_) {
            if (arm.joints.size() >= joints_for_any_pose) {
                cost += 10 * std::pow(glm::dot(axis(arm.joints.back()), axis(arm.joints.end()[-3])), 20);
            }
        }
        return cost;
    }

    [[nodiscard]] Vec3 place_for(const OwnArm& arm, const Vec3& in_lengths) const {
        Vec3 place = arm.shoulder + arm.length * in_lengths;
        place.z = std::max(place.z, robot_.table.value_or(-HUGE_VAL) + 0.2 * arm.length);
        return place;
    }

    /// The cost is low for joints near the neutral pose, and for one arm, an elbow that is up.
    void consider(const Values& values, double cost) {
        const std::vector<Transform> frames = frames_at(skeleton_, values);
        for (const OwnArm& arm : arms_) {
            for (const int joint : arm.joints) {
                const double half_width = std::clamp(skeleton_[joint].limits[0].width() / 2, 1e-6, full_turn);
                cost += std::pow((values[joint] - neutral_[joint]) / half_width, 2);
                cost += arms_.size() == 1 ? 1 - (frames[joint].position.z - arm.shoulder.z) / arm.length : 0;
            }
        }
        cost += checker_.find_collision(values) ? colliding_cost : 0;
        for (auto arm = arms_.begin(); arm != arms_.end() && cost < least_cost_; ++arm) {
            cost += cramping(*arm, values, frames[arm->effector].rigid());
        }
        if (cost < least_cost_) {
            least_cost_ = cost;
            best_ = values;
        }
    }

    /// Leads the tool a short way along each axis, and about each. It costs to fall short or collide, and to turn a
    /// joint far, as happens near a singular pose.
    double cramping(const OwnArm& arm, const Values& start, const Rigid& tool) {
        constexpr int steps = 4;
        constexpr double step_length = 0.055; // In arm lengths.
        double cost = 0;
        constexpr double step_rad = 0.12;
        const bool oriented = arm.joints.size() >= joints_for_any_pose;
        for (int direction = 0; direction < (oriented ? 12 : 6); ++direction) {
            Values values = start;
            int step = 0;
            for (; step < steps; ++step) {
                const Vec3 way = unit_axis(direction / 2 % 3) * ((direction % 2 == 0 ? 1.0 : -1.0) * (step + 1));
                const bool turns = direction >= 6;
                Goal goal{arm.effector, tool.position + way * (turns ? 0 : step_length * arm.length)};
                if (oriented) {
                    goal.orientation = rotation_by(way * (turns ? step_rad : 0)) * tool.orientation;
                }
                const Values before = values;
                if (solve({&goal, 1}, values).status != SolveStatus::reached || checker_.find_collision(values)) {
                    break;
                }
                double largest = 0;
                for (const int joint : arm.joints) {
                    largest = std::max(largest, std::abs(values[joint] - before[joint]));
                }
                cost += std::min(3 * largest * largest, 1.0);
            }
            cost += steps - step;
        }
        return cost;
    }

    /// A humanoid is built to stand with its joints at zero. Other arms are mid-range, and grippers are open.
    [[nodiscard]] Values neutral_values(bool is_humanoid) const {
        Values values = values_at_rest(skeleton_);
        for (const RobotArm& arm : robot_.arms) {
            for (const int joint : arm.joints) {
                values[joint] = is_humanoid ? values[joint] : middle_values(skeleton_[joint])[0];
            }
            for (const Jaw& jaw : arm.jaws) {
                values[jaw.joint] = jaw.open;
            }
        }
        return values;
    }

    /// The arms' own joints are mid-range, and their hinges are shifted by up to `spread` of a half-range.
    [[nodiscard]] Values scattered(double spread, int seed) const {
        Values values = neutral_;
        for (const OwnArm& arm : arms_) {
            for (const int index : arm.joints) {
                const Joint& joint = skeleton_[index];
                const double scatter =
                    joint.kind == JointKind::hinge ? std::sin((seed + 1) * (index + 1) * std::numbers::phi * 10) : 0;
                values[index] =
                    middle_values(joint)[0] + spread * scatter * std::min(joint.limits[0].width() / 2, half_turn);
            }
        }
        return values;
    }

    [[nodiscard]] int arms_through(int joint) const {
        return static_cast<int>(std::ranges::count_if(
            robot_.arms, [&](const RobotArm& arm) { return std::ranges::count(arm.joints, joint) > 0; }));
    }

    void add_own(const RobotArm& arm) {
        OwnArm own{arm.effector};
        std::ranges::copy_if(arm.joints, std::back_inserter(own.joints),
                             [&](int joint) { return arms_through(joint) == 1; });
        if (own.joints.empty()) {
            return;
        }
        own.shoulder = frames_[own.joints.front()].position;
        for (int joint = arm.effector; joint != own.joints.front(); joint = skeleton_[joint].parent) {
            own.length += glm::distance(frames_[joint].position, frames_[skeleton_[joint].parent].position);
        }
        if (own.length > 0) {
            arms_.push_back(std::move(own));
        }
    }

    /// The tool's own axis that points out of the wrist. By convention that is Z, but X is common too.
    [[nodiscard]] Vec3 approach_axis(const OwnArm& arm) const {
        const Transform& tool = frames_[arm.effector];
        Vec3 out{0};
        for (auto joint = arm.joints.rbegin(); joint != arm.joints.rend() && glm::length(out) < 1e-3; ++joint) {
            out = glm::conjugate(tool.orientation) * (tool.position - frames_[*joint].position);
        }
        const int last = arm.joints.back();
        const Vec3 roll = glm::conjugate(tool.orientation) * frames_[last].orientation * skeleton_[last].axis;
        // A last joint that rolls the tool shows the axis better than the offset, which may be to one side.
        const bool rolls = std::abs(glm::dot(roll, out)) > 0.5 * glm::length(out);
        const Vec3 size = glm::abs(rolls ? roll : out);
        const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.x >= size.y ? 0 : 1;
        return unit_axis(axis) * (out[axis] < 0 ? -1.0 : 1.0);
    }

    Solution solve(std::span<const Goal> goals, Values& values, const Values& near = {}) {
        Pose pose(skeleton_.size());
        Pose preferred(near.size());
        set_pose(skeleton_, values, pose);
        if (!near.empty()) {
            set_pose(skeleton_, near, preferred);
        }
        const SolveMode mode = near.empty() ? SolveMode::follow : SolveMode::search;
        const Solution solution = solver_.solve({.goals = goals,
                                                 .mode = mode,
                                                 .locked = locked_,
                                                 .max_iterations = near.empty() ? 100 : 600,
                                                 .preferred = preferred},
                                                pose);
        for (const OwnArm& arm : arms_) {
            for (const int joint : arm.joints) {
                values[joint] = values_of(skeleton_[joint], pose[joint], {values[joint]})[0];
            }
        }
        return solution;
    }

    static constexpr double colliding_cost = 1000;

    const Skeleton& skeleton_;
    const Robot& robot_;
    Values neutral_;
    std::vector<Transform> frames_; ///< In that pose.
    Solver solver_;
    Controller checker_;
    std::vector<int> locked_;
    std::vector<OwnArm> arms_;
    Values best_;
    double least_cost_ = HUGE_VAL;
};

} // namespace

std::vector<double> find_ready_pose(const Skeleton& skeleton, const Robot& robot, bool has_legs) {
    return ReadyPoseFinder(skeleton, robot, has_legs).find();
}

} // namespace marionette::ik
