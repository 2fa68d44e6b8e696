#include "app/sandbox/scenes/robot/robot.hpp"

#include "app/sandbox/charts.hpp"
#include "app/sandbox/scenes/robot/gauge.hpp"
#include "app/sandbox/scenes/robot/robot_scene.hpp"
#include "engine/platform/log.hpp"
#include "engine/ui/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace marionette::sandbox::robot {
namespace {

constexpr double longest_steering_s = 0.25; // In a longer frame, the hand is unknown for too long to be followed.
constexpr std::string_view unlimited_warning = "Easing is off: no speed limits or collision checks";

} // namespace

RobotScene::RobotScene(const Model& model, const std::string& name, const FirstRobot& robot, const Settings& settings,
                       const SceneSetup& setup)
    : steering_(model, robot, settings.max_acceleration), hindrances_(steering_), view_(model, steering_, setup.meshes),
      episodes_(setup, std::filesystem::path(name).stem().string(), model, steering_), eyes_(setup.eyes),
      motion_scale_(settings.motion_scale), stands_behind_(settings.stands_behind), clutches_(steering_.targets.size()),
      targets_(clutches_.size()), steered_by_(clutches_.size()), shown_at_(clutches_.size()) {
    traits = {.help = {"GRAB THE GRIPPER TO STEER IT",
                       {{"R", "Episode"}, {"T", "Behind"}, key_help::easing},
                       {{"Squeeze again", "Steer on from anywhere"}, {"Trigger", "Close the gripper"}}},
              .controller_help = {{"Squeeze", "Grab"},
                                  {"Trigger", "Press what you point at"},
                                  {"Stick forward", "Start or keep an episode"},
                                  {"Hold it back", "Discard the episode"}},
              .eases = true,
              .reaches = true};
    add_commands();
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        targets_[arm].clutch = true;
        targets_[arm].joint_count = static_cast<int>(steering_.robot().arms[arm].joints.size());
    }
    place();
    warn_of_the_start(model, name);
}

void RobotScene::warn_of_the_start(const Model& model, const std::string& name) {
    if (const int guessed = steering_.robot().guessed_links; guessed > 0) {
        platform::log_warning(
            fmt::format("{}: collision meshes cannot be read (links: {}), so only what is drawn for them is kept clear",
                        name, guessed));
    }
    if (const std::optional<LinkContact> contact = steering_.find_collision()) {
        platform::log_warning(
            fmt::format("{}: {} touches {} at the start; they are not kept apart until they have come clear", name,
                        link_name(model, contact->joint),
                        contact->other_joint == no_joint ? "the table" : link_name(model, contact->other_joint)));
    }
}

void RobotScene::place() {
    view_.place(eyes_, stands_behind_);
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        clutches_[arm].forget_grip();
        // From behind, the tools are out of reach, so each hand takes the arm on its own side from anywhere.
        const auto base_of = [&](std::size_t one) {
            const RobotArm& chain = steering_.robot().arms[one];
            return steering_.frames()[chain.joints.empty() ? chain.effector : chain.joints[chain.joints.size() / 2]]
                .position.y;
        };
        const bool is_left = targets_.size() == 2 && (base_of(arm) > base_of(1 - arm)) != view_.faces_backward();
        targets_[arm].clutch_hand =
            stands_behind_ && targets_.size() <= 2 ? std::optional(is_left ? left : right) : std::nullopt;
    }
    show_targets();
}

void RobotScene::move(const Rigid& new_from_old) {
    eyes_ = new_from_old * eyes_;
    place();
}

void RobotScene::step(const SceneStep& step, Feedback& feedback) {
    if (step.input.focused || step.dt > 0) { // The step that brings a new scene to rest knows nothing of easing.
        set_limited(step.joint_speed.has_value());
    }
    warning_left_s_ -= step.dt;
    const double dt = catch_up(step);
    bool has_moved = false;
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        read_hand(arm, step);
        const std::optional<Rigid>& target = steering_.targets[arm];
        has_moved |= target && (view_.world_from_robot() * *target).position != shown_at_[arm];
    }
    feedback.solve_seconds = step.timed([&] { steering_.step(step.solver, dt); });
    last_refusal_ = has_moved ? steering_.refusal() : last_refusal_;
    show_targets();
    hindrances_.step(targets_, step.dt, feedback.haptics);
    episodes_.step(step.input, step.dt);
}

void RobotScene::step_unseen(double seconds) {
    if (seconds > unseen_s_) {
        steering_.brake(seconds - unseen_s_);
        unseen_s_ = seconds;
    }
}

/// The sandbox shortens a long frame, but limits are on true time.
double RobotScene::catch_up(const SceneStep& step) {
    const double gap = step.dt > 0 ? std::max(step.dt, step.input.time - stepped_at_.value_or(step.input.time)) : 0;
    stepped_at_ = step.dt > 0 || step.input.focused ? std::optional(step.input.time) : stepped_at_;
    step_unseen(step.input.user_returned ? gap : gap - longest_steering_s);
    return std::clamp(gap - std::exchange(unseen_s_, 0), 0.0, longest_steering_s);
}

void RobotScene::set_limited(bool limited) {
    if (!limited && steering_.is_limited()) {
        constexpr double shown_s = 4;
        warning_left_s_ = shown_s;
        platform::log_warning(
            "easing is off, so the robot has no limits on speed or acceleration, and no collision checks");
    }
    steering_.set_limited(limited);
}

void RobotScene::read_hand(std::size_t arm, const SceneStep& step) {
    const Target& target = targets_[arm];
    Clutch& clutch = clutches_[arm];
    const Rigid robot_from_world = inverse(view_.world_from_robot());
    // A runtime's guess at a hand that it cannot see may be good enough to draw, but not to move a robot by.
    const HandInput* hand = target.held_by ? &step.input.hands[*target.held_by] : nullptr;
    const bool is_present = step.input.focused && step.input.worn;
    if (hand != nullptr && hand->tracked && !hand->estimated && is_present) {
        if (std::exchange(steered_by_[arm], target.held_by) != target.held_by) {
            clutch.stop();
        }
        clutch.follow(robot_from_world * hand->grip, hand->buttons.trigger, motion_scale_, steering_.tool(arm),
                      steering_.closure(arm));
    } else if (is_present) {
        clutch.idle(step.dt);
    } else {
        clutch.stop();
    }
    if (target.pose.position != shown_at_[arm]) {
        clutch.nudge(robot_from_world.orientation * (target.pose.position - shown_at_[arm]), steering_.tool(arm));
    }
    steering_.targets[arm] = clutch.target();
    steering_.closures[arm] = clutch.closure();
}

/// A target that nobody steers stays on its tool, so that the next grab moves the robot at once.
void RobotScene::show_targets() {
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        targets_[arm].pose = view_.world_from_robot() * clutches_[arm].target().value_or(steering_.tool(arm));
        targets_[arm].effector = view_.world_from_robot() * steering_.tool(arm).position;
        shown_at_[arm] = targets_[arm].pose.position;
    }
}

SceneStatus RobotScene::status() const {
    const std::string_view news = warning_left_s_ > 0 ? unlimited_warning : episodes_.report();
    return {.skeleton = &steering_.skeleton(),
            .pose = &steering_.pose(),
            .prompt = hindrances_.prompt().empty() ? news : hindrances_.prompt(),
            .refusal = last_refusal_,
            .robot_values = steering_.values()};
}

void RobotScene::draw_charts(Charts& charts) const {
    if (steering_.robot().arms.empty() || charts.area.size.x == 0) {
        return;
    }
    const std::vector<int>& joints = steering_.robot().arms[selected].joints;
    const auto area = [&](std::size_t i) { return ui::column(charts.area, i, joints.size()); };
    const auto reading = [&](std::size_t i) {
        return read_gauge(steering_.skeleton()[joints[i]], steering_.values()[joints[i]], area(i));
    };
    const auto is_near = [&](std::size_t i) { return hindrances_.is_near_limit(joints[i]); };
    ui::Fingerprint shown;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const auto [height, number] = reading(i);
        shown.add(height);
        shown.add(number);
        shown.add(is_near(i));
    }
    ImDrawList* pen = charts.plot(0, shown);
    for (std::size_t i = 0; pen != nullptr && i < joints.size(); ++i) {
        draw_gauge_value(*pen, steering_.skeleton()[joints[i]], reading(i), is_near(i), area(i));
    }
}

void RobotScene::trace(formats::JsonObject& line, std::vector<formats::JsonObject>& /*events*/) const {
    using formats::JsonValue;
    const auto name = [&](int joint) { return joint == no_joint ? JsonValue() : steering_.skeleton()[joint].name; };
    std::vector<JsonValue> near_limit;
    std::ranges::transform(hindrances_.near_limit(), std::back_inserter(near_limit), name);
    std::vector<formats::JsonObject> arms;
    arms.reserve(targets_.size());
    for (std::size_t arm = 0; arm < targets_.size(); ++arm) {
        arms.push_back({{"tool", name(steering_.robot().arms[arm].effector)},
                        {"steered", steering_.targets[arm].has_value()},
                        {"hindrance", name_of(steering_.status(arm).hindrance)},
                        {"gripper", steering_.closure(arm)}});
    }
    std::vector<formats::JsonObject> contacts;
    for (const LinkContact& contact : steering_.contacts()) {
        contacts.push_back({{"joint", name(contact.joint)},
                            {"other", name(contact.other_joint)},
                            {"position", view_.world_from_robot() * contact.position}});
    }
    const std::optional<double>& table = steering_.robot().table;
    line.push_back({"robot", formats::JsonObject{{"base", view_.world_from_robot()},
                                                 {"near_limit", near_limit},
                                                 {"limited", steering_.is_limited()},
                                                 {"table", table ? JsonValue(*table) : JsonValue()},
                                                 {"arms", arms},
                                                 {"contacts", contacts},
                                                 {"recording", episodes_.is_recording()}}});
}

std::unique_ptr<Scene> open_ours(const SceneSetup& setup, const Settings& settings) {
    return std::make_unique<RobotScene>(load_model(setup.assets / our_arm).or_throw(),
                                        std::filesystem::path(our_arm).filename().string(),
                                        settings.first.file ? FirstRobot() : settings.first, settings, setup);
}

std::unique_ptr<Scene> open_file(const SceneSetup& setup, const Settings& settings) {
    FirstRobot robot = settings.first.file == setup.file ? settings.first : FirstRobot();
    robot.options.effectors = setup.file->effectors;
    return std::make_unique<RobotScene>(setup.file->model, setup.file->name, robot, settings, setup);
}

} // namespace marionette::sandbox::robot
