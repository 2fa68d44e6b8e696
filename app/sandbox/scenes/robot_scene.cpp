#include "app/sandbox/scenes/robot_scene.hpp"

#include "app/sandbox/json_pose.hpp"
#include "app/sandbox/puppet_look.hpp"
#include "engine/draw/camera.hpp"
#include "ik/body/heading.hpp"

#include <marionette/animation.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::sandbox {
namespace {

constexpr Vec3 tools_from_eyes{0.06, -0.24, -0.47};
constexpr double near_limit_share = 0.05;
constexpr int iterations_a_frame = 60;
constexpr HapticPulse limit_tick{0.8F, 0.04};
constexpr glm::vec3 limit_colour{1.0F, 0.33F, 0.02F};
constexpr std::array<glm::vec3, 3> axis_colours{{{0.9F, 0.25F, 0.02F}, {0.9F, 0.9F, 0.85F}, {0.03F, 0.25F, 0.9F}}};

bool is_near_limit(const Joint& joint, const Transform& local) {
    const Range& range = joint.limits[0];
    const double value = values_of(joint, local)[0];
    return std::isfinite(range.width()) && range.width() > 0 &&
           std::min(value - range.min, range.max - value) < near_limit_share * range.width();
}

/// A slider is shut at the end nearer to zero, and a hinge open there.
double jaw_value(const Joint& joint, double closed) {
    const Range& range = joint.limits[0];
    if (!std::isfinite(range.width())) {
        return joint.rest[0];
    }
    const bool shut_at_min = (std::abs(range.min) <= std::abs(range.max)) == (joint.kind == JointKind::slider);
    return glm::mix(range.min, range.max, shut_at_min ? 1 - closed : closed);
}

bool same_goal(const Goal& a, const Goal& b) {
    return a.position == b.position && a.orientation == b.orientation;
}

} // namespace

RobotScene::RobotScene(const Robot& robot, const Rigid& eyes)
    : robot_(robot), solver_(robot.skeleton), targets_(robot.arms.size()), goals_(robot.arms.size()),
      closed_(robot.arms.size()), goal_(robot.ready), frames_(robot.skeleton.size()) {
    settled_for_.reserve(goals_.size());
    near_limit_.reserve(frames_.size());
    work_jaws({});
    shown_ = goal_;
    update_frames();

    // A robot faces its +X. One arm reaches across from the user's right, where its joints can be seen.
    const double facing = robot.arms.size() == 1 ? glm::radians(-155.0) : glm::radians(-90.0);
    world_from_robot_.orientation = eyes.orientation * ik::yawed(facing) * ik::pitched(-half_turn / 2);
    Vec3 tools{0};
    for (const RobotArm& arm : robot.arms) {
        tools += frames_[arm.effector].position / static_cast<double>(robot.arms.size());
    }
    world_from_robot_.position = eyes * tools_from_eyes - world_from_robot_.orientation * tools;
    world_from_robot_.position.y = std::max(world_from_robot_.position.y, -robot.lowest);

    update_frames();
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        targets_[arm].pose = world_from_robot_ * frames_[robot.arms[arm].effector].rigid();
        targets_[arm].clutch = true;
    }
}

void RobotScene::step(const SceneStep& step, Feedback& feedback) {
    drop_slack(feedback);
    solve(step.solver);
    work_jaws(step.input);
    if (step.joint_speed) {
        ease_toward(robot_.skeleton, shown_, goal_, {.turning = *step.joint_speed}, step.dt);
        follow_mimics(robot_.skeleton, shown_);
    } else {
        shown_ = goal_;
    }
    update_frames();
    watch_limits(feedback);
}

void RobotScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        draw_tool(arm, shapes, list);
    }
    for (const RobotPart& part : robot_.parts) {
        const bool lit = std::find(near_limit_.begin(), near_limit_.end(), part.joint) != near_limit_.end();
        list.items.push_back({.mesh = part.mesh,
                              .world_from_mesh = matrix_of(world_from_robot_ * frames_[part.joint].rigid()),
                              .colour = lit ? glm::mix(part.colour, limit_colour, 0.85F) : part.colour,
                              .glow = lit ? 0.5F : 0});
    }
    const Rigid underside = world_from_robot_ * Rigid{{0, 0, robot_.lowest}, ik::pitched(half_turn / 2)};
    if (underside.position.y > 0.1) {
        draw_stand(underside * Rigid{{0, stand_clearance, 0}}, 0.24, shapes, list);
    }
}

void RobotScene::move(const Rigid& new_from_old) {
    world_from_robot_ = new_from_old * world_from_robot_;
    const Vec3 lift{0, std::max(-robot_.lowest - world_from_robot_.position.y, 0.0), 0}; // Out of the floor.
    world_from_robot_.position += lift;
    for (Target& target : targets_) {
        target.pose = Rigid{lift} * new_from_old * target.pose;
    }
    update_frames();
}

int RobotScene::joint_count(std::size_t target) const {
    return static_cast<int>(robot_.arms[target].joints.size());
}

std::string RobotScene::trace_fields() const {
    std::string names;
    for (const int joint : near_limit_) {
        names += (names.empty() ? "" : ", ") + formats::json_string(robot_.skeleton[joint].name);
    }
    return R"(, "robot": {"base": )" + json_pose(world_from_robot_) + R"(, "near_limit": [)" + names + "]}";
}

void RobotScene::drop_slack(const Feedback& feedback) {
    // A target that is let go out of reach comes back to the tool, so that the next grab moves the robot at once.
    for (const Event& event : feedback.events) {
        if (event.type == "release" && event.target && !targets_[*event.target].held_by) {
            forward_kinematics(robot_.skeleton, goal_, frames_);
            targets_[*event.target].pose = world_from_robot_ * frames_[robot_.arms[*event.target].effector].rigid();
        }
    }
}

void RobotScene::solve(SolverKind solver) {
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        const Rigid wanted = inverse(world_from_robot_) * targets_[arm].pose;
        goals_[arm] = {robot_.arms[arm].effector, wanted.position,
                       robot_.arms[arm].steers_orientation() ? std::optional(wanted.orientation) : std::nullopt};
    }
    if (std::equal(goals_.begin(), goals_.end(), settled_for_.begin(), settled_for_.end(), same_goal)) {
        return;
    }
    Problem problem{.goals = goals_, .solver = solver, .max_iterations = iterations_a_frame};
    Solution solution = solver_.solve(problem, goal_);
    refusal_ = solution.refusal;
    if (solution.status == SolveStatus::unsupported) {
        problem.solver = SolverKind::automatic;
        solution = solver_.solve(problem, goal_);
    }
    if (solution.status == SolveStatus::out_of_iterations) {
        settled_for_.clear();
    } else {
        settled_for_ = goals_;
    }
}

void RobotScene::work_jaws(const Input& input) {
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        if (const std::optional<std::size_t> hand = targets_[arm].held_by) {
            closed_[arm] = input.hands[*hand].buttons.trigger;
        }
        for (const int jaw : robot_.arms[arm].jaws) {
            goal_[jaw] = local_transform(robot_.skeleton[jaw], {jaw_value(robot_.skeleton[jaw], closed_[arm])});
        }
    }
    follow_mimics(robot_.skeleton, goal_);
}

void RobotScene::update_frames() {
    forward_kinematics(robot_.skeleton, shown_, frames_);
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        targets_[arm].effector = world_from_robot_ * frames_[robot_.arms[arm].effector].position;
    }
}

void RobotScene::watch_limits(Feedback& feedback) {
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        for (const int joint : robot_.arms[arm].joints) {
            const auto listed = std::find(near_limit_.begin(), near_limit_.end(), joint);
            const bool near = is_near_limit(robot_.skeleton[joint], shown_[joint]);
            if (!near && listed != near_limit_.end()) {
                near_limit_.erase(listed);
            } else if (near && listed == near_limit_.end()) {
                near_limit_.push_back(joint);
                if (const std::optional<std::size_t> hand = targets_[arm].held_by) {
                    feedback.haptics[*hand] = limit_tick;
                }
            }
        }
    }
}

void RobotScene::draw_tool(std::size_t arm, const scenery::Shapes& shapes, DrawList& list) const {
    const Target& target = targets_[arm];
    draw_target(target, 0.028, shapes, list);
    for (int axis = 0; axis < 3 && robot_.arms[arm].steers_orientation(); ++axis) {
        Vec3 tip{0};
        tip[axis] = 0.06;
        list.items.push_back(shapes.line(target.pose.position, target.pose * tip, 0.003, axis_colours[axis]));
    }
}

} // namespace marionette::sandbox
