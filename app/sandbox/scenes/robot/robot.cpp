#include "app/sandbox/scenes/robot/robot.hpp"

#include "app/sandbox/charts.hpp"
#include "app/sandbox/controls.hpp"
#include "app/sandbox/rig/drawing.hpp"
#include "app/sandbox/scenes/robot/gauge.hpp"
#include "app/sandbox/scenes/robot/robot_model.hpp"
#include "engine/ui/plot.hpp"
#include "engine/ui/short_text.hpp"
#include "ik/body/heading.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace marionette::sandbox::robot {
namespace {

constexpr Vec3 tools_from_eyes{0.06, -0.24, -0.47};
constexpr double near_limit_share = 0.05;
constexpr int iterations_a_frame = 60;
constexpr HapticPulse limit_tick{0.8F, 0.04};
constexpr glm::vec3 limit_colour{1.0F, 0.33F, 0.02F};
constexpr std::array<glm::vec3, 3> axis_colours{{{0.9F, 0.25F, 0.02F}, {0.9F, 0.9F, 0.85F}, {0.03F, 0.25F, 0.9F}}};

bool is_near_limit(const Joint& joint, double value) {
    const Range& range = joint.limits[0];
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

class RobotScene final : public Scene {
public:
    RobotScene(const Model& model, std::span<const int> effectors, const SceneSetup& setup);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override {
        return ui::Fingerprint(selected, refusal_);
    }
    void draw_charts(Charts& charts) const override;
    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& events) const override;
    [[nodiscard]] SceneStatus status() const override { return {&robot_.skeleton, &shown_, {}, last_solve_refusal_}; }
    [[nodiscard]] std::span<Target> targets() override { return targets_; }

private:
    void recall_released_targets(const Feedback& feedback);
    void solve(SolverKind solver);
    void move_jaws(const Input& input);
    void update_frames();
    void watch_limits(Feedback& feedback);
    void draw_tool(std::size_t arm, const scenery::Shapes& shapes, DrawList& list) const;

    const Robot robot_;
    Solver solver_;
    Rigid world_from_robot_;
    std::vector<Target> targets_;
    std::vector<Goal> goals_;
    std::vector<Goal> settled_for_; ///< While the goals are these, there is nothing to solve.
    std::vector<float> closed_;     ///< Of each arm's jaws, from 0 to 1.
    Pose goal_;
    Pose shown_;
    std::vector<Transform> frames_; ///< In the robot's space.
    std::vector<double> values_;    ///< By joint, as shown. Only the arms' are kept.
    std::vector<int> near_limit_;   ///< The arms' joints that are within a twentieth of their range of a limit.
    SolverKind chosen_ = SolverKind::automatic;
    std::string_view refusal_;            ///< Why that solver cannot take this robot; empty if it can.
    std::string_view last_solve_refusal_; ///< For SceneStatus; it may be out of date.
};

RobotScene::RobotScene(const Model& model, std::span<const int> effectors, const SceneSetup& setup)
    : robot_(model, effectors, setup.meshes), solver_(robot_.skeleton), targets_(robot_.arms.size()),
      goals_(targets_.size()), closed_(targets_.size()), goal_(robot_.ready), frames_(robot_.skeleton.size()),
      values_(frames_.size()) {
    traits = {.help = {"GRAB THE GRIPPER TO STEER IT",
                       {key_help::move, key_help::easing},
                       {{"Squeeze again", "Steer on from anywhere"}, {"Trigger", "Close the gripper"}}},
              .eases = true,
              .reaches = true};
    const Rigid& eyes = setup.eyes;
    settled_for_.reserve(goals_.size());
    near_limit_.reserve(frames_.size());
    move_jaws({});
    shown_ = goal_;
    update_frames();

    // A robot faces its +X. One arm reaches across from the user's right, where its joints can be seen.
    const double facing = robot_.arms.size() == 1 ? glm::radians(-155.0) : glm::radians(-90.0);
    world_from_robot_.orientation = eyes.orientation * ik::yawed(facing) * ik::pitched(-half_turn / 2);
    Vec3 tools{0};
    for (const RobotArm& arm : robot_.arms) {
        tools += frames_[arm.effector].position / static_cast<double>(robot_.arms.size());
    }
    world_from_robot_.position = eyes * tools_from_eyes - world_from_robot_.orientation * tools;
    world_from_robot_.position.y = std::max(world_from_robot_.position.y, -robot_.lowest);

    update_frames();
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        targets_[arm].pose = world_from_robot_ * frames_[robot_.arms[arm].effector].rigid();
        targets_[arm].clutch = true;
        targets_[arm].joint_count = static_cast<int>(robot_.arms[arm].joints.size());
    }
}

void RobotScene::step(const SceneStep& step, Feedback& feedback) {
    recall_released_targets(feedback);
    feedback.solve_seconds = step.timed([&] { solve(step.solver); });
    move_jaws(step.input);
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
        DrawItem& item = list.items.emplace_back(part.item);
        item.world_from_mesh = matrix_of(world_from_robot_ * frames_[part.joint].rigid());
        if (std::ranges::count(near_limit_, part.joint) > 0) {
            item.colour = glm::mix(item.colour, limit_colour, 0.85F);
            item.glow = 0.5F;
        }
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

void RobotScene::lay_out(Controls& controls) const {
    controls.solver_rows();
    if (!refusal_.empty()) {
        ui::wrapped_text(ui::ShortText("Using auto: {}", refusal_));
    }
    if (robot_.arms.empty()) {
        return;
    }
    controls.charts([&] {
        const std::vector<int>& joints = robot_.arms[selected].joints;
        for (std::size_t i = 0; i < joints.size(); ++i) {
            draw_gauge_track(*ImGui::GetWindowDrawList(), robot_.skeleton[joints[i]],
                             ui::column(controls.inside_charts, i, joints.size()));
        }
    });
}

void RobotScene::draw_charts(Charts& charts) const {
    if (robot_.arms.empty() || charts.area.size.x == 0) {
        return;
    }
    const std::vector<int>& joints = robot_.arms[selected].joints;
    const auto area = [&](std::size_t i) { return ui::column(charts.area, i, joints.size()); };
    const auto reading = [&](std::size_t i) {
        return read_gauge(robot_.skeleton[joints[i]], values_[joints[i]], area(i));
    };
    const auto is_near = [&](std::size_t i) { return std::ranges::count(near_limit_, joints[i]) > 0; };
    ui::Fingerprint shown;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const auto [height, number] = reading(i);
        shown.add(height);
        shown.add(number);
        shown.add(is_near(i));
    }
    ImDrawList* pen = charts.plot(0, shown);
    for (std::size_t i = 0; pen != nullptr && i < joints.size(); ++i) {
        draw_gauge_value(*pen, robot_.skeleton[joints[i]], reading(i), is_near(i), area(i));
    }
}

void RobotScene::trace(formats::JsonObject& line, std::vector<formats::JsonObject>& /*events*/) const {
    std::vector<std::string_view> names(near_limit_.size());
    std::ranges::transform(near_limit_, names.begin(),
                           [&](int joint) { return std::string_view(robot_.skeleton[joint].name); });
    line.push_back({"robot", formats::JsonObject{{"base", world_from_robot_}, {"near_limit", names}}});
}

void RobotScene::recall_released_targets(const Feedback& feedback) {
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
    Problem problem{.goals = goals_, .solver = solver, .max_iterations = iterations_a_frame};
    if (std::equal(goals_.begin(), goals_.end(), settled_for_.begin(), settled_for_.end(), same_goal)) {
        if (std::exchange(chosen_, solver) != solver) {
            // A still robot stays still, so the new solver is only tried on a copy, to see whether it refuses.
            Pose copy = goal_;
            refusal_ = Solver(robot_.skeleton).solve(problem, copy).refusal;
        }
        return;
    }
    chosen_ = solver;
    Solution solution = solver_.solve(problem, goal_);
    refusal_ = last_solve_refusal_ = solution.refusal;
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

void RobotScene::move_jaws(const Input& input) {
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
            values_[joint] = values_of(robot_.skeleton[joint], shown_[joint])[0];
            const bool near = is_near_limit(robot_.skeleton[joint], values_[joint]);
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

} // namespace

std::unique_ptr<Scene> open_ours(const SceneSetup& setup) {
    return std::make_unique<RobotScene>(*load_model(setup.assets / "robots/arm7.urdf"), std::span<const int>(), setup);
}

std::unique_ptr<Scene> open_file(const SceneSetup& setup) {
    return std::make_unique<RobotScene>(setup.file->model, setup.file->effectors, setup);
}

} // namespace marionette::sandbox::robot
